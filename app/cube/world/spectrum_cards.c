/* Describes the third axis in a header. */
#include "cube/fits/cards.h"
#include "cube/world/spectrum.h"

#include <math.h>

/* How the standard can describe an axis in closed form: by a function of its values that has even steps. */
enum spacing { SPACING_LINEAR, SPACING_FREQUENCY, SPACING_LOG, SPACING_TABLE };

static double evened_value(const struct spectrum *spectrum, enum spacing spacing, int z)
{
    double value = spectrum->values[z];
    if (spacing == SPACING_FREQUENCY)
        return 1 / (spectrum->kind == SPECTRAL_OPTICAL ? speed_of_light + value : value);
    return spacing == SPACING_LOG ? log(value) : value;
}

static double even_step(const struct spectrum *spectrum, enum spacing spacing)
{
    int last = spectrum->count - 1;
    return (evened_value(spectrum, spacing, last) - evened_value(spectrum, spacing, 0)) / last;
}

static bool has_spacing(const struct spectrum *spectrum, enum spacing spacing)
{
    double first = evened_value(spectrum, spacing, 0), step = even_step(spectrum, spacing);
    for (int z = 0; z < spectrum->count; z++)
        if (!(fabs((evened_value(spectrum, spacing, z) - first) / step - z) <= 1e-6))
            return false;
    return true;
}

/* Few programs read a table, so it is the last resort. */
static enum spacing spacing_of(const struct spectrum *spectrum)
{
    bool is_wave =
        spectrum->kind == SPECTRAL_WAVELENGTH || (spectrum->kind == SPECTRAL_OPTICAL && !isnan(spectrum->rest_hz));
    return has_spacing(spectrum, SPACING_LINEAR)                                    ? SPACING_LINEAR
           : is_wave && has_spacing(spectrum, SPACING_FREQUENCY)                    ? SPACING_FREQUENCY
           : spectrum->kind != SPECTRAL_OTHER && has_spacing(spectrum, SPACING_LOG) ? SPACING_LOG
                                                                                    : SPACING_TABLE;
}

/* The slope of the axis at its first channel. */
static double first_step(const struct spectrum *spectrum, enum spacing spacing)
{
    double step = even_step(spectrum, spacing);
    if (spacing == SPACING_FREQUENCY)
        return -step / pow(evened_value(spectrum, spacing, 0), 2);
    return spacing == SPACING_LOG ? step * spectrum->values[0] : spacing == SPACING_TABLE ? 1 : step;
}

void spectrum_add_cards(const struct spectrum *spectrum, int first_channel, GString *cards)
{
    static const char *const algorithms[] = {"", "F2W", "LOG", "TAB"};
    const struct spectral_type *type = spectral_type(spectrum->kind);
    enum spacing spacing = spacing_of(spectrum);
    bool other = spectrum->kind == SPECTRAL_OTHER;
    const char *code = other ? spectrum->label : type->code;
    g_autofree char *uneven = g_strdup_printf("%-4.4s-%s", code, algorithms[spacing]);
    card_text(cards, "CTYPE3", spacing == SPACING_LINEAR ? code : g_strdelimit(uneven, " ", '-'));
    card_text(cards, "CUNIT3", other ? spectrum->unit : unit_si(type->dimension).name);
    card_number(cards, "CRPIX3", 1 - first_channel);
    card_number(cards, "CRVAL3", spacing == SPACING_TABLE ? 1 : spectrum->values[0]);
    bool has_cd = strstr(cards->str, "CD1_1   =") != NULL;
    card_number(cards, has_cd ? "CD3_3" : "CDELT3", first_step(spectrum, spacing));
    if (spacing == SPACING_TABLE) {
        card_text(cards, "PS3_0", "WCS-TAB");
        card_text(cards, "PS3_1", "VALUES");
    }
}

bool spectrum_needs_table(const struct spectrum *spectrum)
{
    return spacing_of(spectrum) == SPACING_TABLE;
}

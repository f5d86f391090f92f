#include "cube/world/spectrum_text.h"

#include "base/text.h"

#include <math.h>

/* The number is in `*unit`. Where the text names no unit, that is left as it was. */
static bool parse_value(const char *text, double *number, struct unit *unit)
{
    /* Text from a paper has no-break spaces, and signs of their own for ångström and micro. */
    g_autofree char *plain = g_utf8_normalize(text, -1, G_NORMALIZE_ALL_COMPOSE);
    const char *rest;
    if (!plain || !number_parse(plain, number, &rest) || *number <= 0)
        return false;
    struct unit named = unit_parse(rest);
    if (named.dimension != UNIT_NONE)
        *unit = named;
    return unit->dimension == UNIT_LENGTH || unit->dimension == UNIT_FREQUENCY;
}

static enum spectral_kind kind_of(const struct spectrum *spectrum, struct unit unit)
{
    if (unit.dimension == UNIT_FREQUENCY)
        return SPECTRAL_FREQUENCY;
    return spectrum->kind == SPECTRAL_AIR_WAVELENGTH ? SPECTRAL_AIR_WAVELENGTH : SPECTRAL_WAVELENGTH;
}

bool spectrum_parse_hz(const struct spectrum *spectrum, const char *text, double *hz, struct error *err)
{
    struct unit unit = unit_si(UNIT_UNKNOWN);
    double number;
    if (!parse_value(text, &number, &unit))
        return error_set(err, "'%s' is not a wavelength or frequency with its unit, such as '656.28 nm'", text);
    *hz = spectral_convert(number * unit.factor, kind_of(spectrum, unit), SPECTRAL_FREQUENCY, NAN);
    return isnormal(*hz) || error_set(err, "'%s' is out of range", text);
}

static bool refuse_range(const struct spectrum *spectrum, const char *text, struct unit unit, struct error *err)
{
    double ends[2];
    for (int i = 0; i < 2; i++)
        ends[i] = spectral_convert(spectrum->values[i ? spectrum->count - 1 : 0], spectrum->kind,
                                   kind_of(spectrum, unit), spectrum->rest_hz) /
                  unit.factor;
    return error_set(err, "'%s' holds no channel of the cube, which spans %.6g to %.6g %s", text,
                     fmin(ends[0], ends[1]), fmax(ends[0], ends[1]), unit.name);
}

static bool parse_range(const struct spectrum *spectrum, const char *text, struct unit *unit,
                        struct channel_range *range, struct error *err)
{
    static const double slack = 1e-6; /* so that a limit on a channel's centre includes it */
    g_auto(GStrv) ends = g_regex_split_simple("\\.\\.+|\\sto\\s|–|(?<![\\d.][eE])-", text, G_REGEX_RAW, 0);
    double channels[2], sum_si = 0;
    enum spectral_kind kinds[2];
    for (int i = 1; i >= 0; i--) {
        double number;
        if (g_strv_length(ends) != 2 || !parse_value(ends[i], &number, unit) ||
            (kinds[i] = kind_of(spectrum, *unit)) != kinds[1])
            return error_set(err, "'%s' is not a range with its unit, such as '6600..6630 Angstrom'", text);
        sum_si += number * unit->factor;
        channels[i] = spectrum_channel(
            spectrum, spectral_convert(number * unit->factor, kinds[i], spectrum->kind, spectrum->rest_hz));
    }
    double first = fmax(ceil(fmin(channels[0], channels[1]) - slack), 0);
    double last = fmin(floor(fmax(channels[0], channels[1]) + slack), spectrum->count - 1);
    if (isnan(channels[0] + channels[1]) || first > last)
        return refuse_range(spectrum, text, *unit, err);
    *range = (struct channel_range){(int)first, (int)(last - first) + 1,
                                    spectral_convert(sum_si / 2, kinds[0], SPECTRAL_FREQUENCY, NAN)};
    return true;
}

GArray *spectrum_parse_ranges(const struct spectrum *spectrum, const char *text, struct error *err)
{
    g_auto(GStrv) parts = g_strsplit(*text ? text : " ", ",", -1);
    g_autoptr(GArray) ranges = g_array_new(false, false, sizeof(struct channel_range));
    struct unit unit = unit_si(UNIT_UNKNOWN);
    /* Backwards, since a unit holds for the numbers before it. */
    for (guint i = g_strv_length(parts); i-- > 0;) {
        struct channel_range range;
        if (!parse_range(spectrum, g_strstrip(parts[i]), &unit, &range, err))
            return NULL;
        g_array_prepend_val(ranges, range);
    }
    return g_steal_pointer(&ranges);
}

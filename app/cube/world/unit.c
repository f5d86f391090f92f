#include "cube/world/unit.h"

#include <glib.h>
#include <math.h>

/* Each dimension starts with its SI unit. */
static const struct {
    struct unit unit;
    const char *spellings;
} units[] = {
    {{UNIT_NONE, "", 1}, ""},
    {{UNIT_ANGLE, "deg", 1}, "deg(ree)?s?"},
    {{UNIT_ANGLE, "arcmin", 1.0 / 60}, "arcmin(ute)?s?"},
    {{UNIT_ANGLE, "arcsec", 1.0 / 3600}, "arcsec(ond)?s?"},
    {{UNIT_ANGLE, "mas", 1.0 / 3600e3}, "mas"},
    {{UNIT_ANGLE, "rad", 180 / M_PI}, "rad(ian)?s?"},
    {{UNIT_FREQUENCY, "Hz", 1}, "hz|hertz|s-1|1?/s"},
    {{UNIT_FREQUENCY, "kHz", 1e3}, "khz"},
    {{UNIT_FREQUENCY, "MHz", 1e6}, "mhz"},
    {{UNIT_FREQUENCY, "GHz", 1e9}, "ghz"},
    {{UNIT_FREQUENCY, "THz", 1e12}, "thz"},
    {{UNIT_LENGTH, "m", 1}, "m|met(er|re)s?"},
    {{UNIT_LENGTH, "cm", 1e-2}, "cm"},
    {{UNIT_LENGTH, "mm", 1e-3}, "mm"},
    {{UNIT_LENGTH, "um", 1e-6}, "um|µm|μm|mum|microns?|micromet(er|re)s?"},
    {{UNIT_LENGTH, "nm", 1e-9}, "nm|nanomet(er|re)s?"},
    {{UNIT_LENGTH, "Angstrom", 1e-10}, "aa?|Å|ang|angstroe?ms?|0?1nm"},
    {{UNIT_VELOCITY, "m/s", 1}, "(m|met(er|re)s?)(/s|/sec|/second|s-1)"},
    {{UNIT_VELOCITY, "km/s", 1e3}, "km(/s|/sec|/second|s-1|s)"},
    {{UNIT_VELOCITY, "cm/s", 1e-2}, "cm(/s|/sec|s-1)"},
    {{UNIT_WAVENUMBER, "m-1", 1}, "m-1|1?/m"},
    {{UNIT_WAVENUMBER, "cm-1", 1e2}, "cm-1|1?/cm"},
    {{UNIT_ENERGY, "J", 1}, "j"},
    {{UNIT_ENERGY, "erg", 1e-7}, "erg"},
    {{UNIT_ENERGY, "eV", 1.602176634e-19}, "ev"},
    {{UNIT_ENERGY, "keV", 1.602176634e-16}, "kev"},
    {{UNIT_ENERGY, "MeV", 1.602176634e-13}, "mev"},
    {{UNIT_ENERGY, "GeV", 1.602176634e-10}, "gev"},
};

struct unit unit_parse(const char *text)
{
    g_autoptr(GString) bare = g_string_new(NULL);
    for (; *text; text++)
        if (!strchr(" .*^()", *text))
            g_string_append_c(bare, g_ascii_tolower(*text));
    for (size_t i = 0; i < G_N_ELEMENTS(units); i++) {
        g_autofree char *pattern = g_strdup_printf("^(%s)$", units[i].spellings);
        if (g_regex_match_simple(pattern, bare->str, G_REGEX_RAW, 0))
            return units[i].unit;
    }
    return unit_si(UNIT_UNKNOWN);
}

struct unit unit_si(enum unit_dimension dimension)
{
    for (size_t i = 0; i < G_N_ELEMENTS(units); i++)
        if (units[i].unit.dimension == dimension)
            return units[i].unit;
    return (struct unit){UNIT_UNKNOWN, "", 1};
}

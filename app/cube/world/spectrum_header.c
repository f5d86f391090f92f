/* Works out what a header means by its third axis. */
#include "cube/world/spectrum_header.h"

#include <math.h>

/* CTYPEs outside the standard, by how they start. */
static const struct {
    const char *start;
    enum spectral_kind kind;
} aliases[] = {
    {"LAMBDA", SPECTRAL_WAVELENGTH}, {"WAVENUM", SPECTRAL_WAVENUMBER}, {"FELO", SPECTRAL_OPTICAL},
    {"VELOCITY", SPECTRAL_OPTICAL},  {"VEL", SPECTRAL_OPTICAL},        {"VLSR", SPECTRAL_OPTICAL},
    {"VHEL", SPECTRAL_OPTICAL},
};

static enum spectral_kind kind_of(const char *type)
{
    for (enum spectral_kind kind = 0; kind < SPECTRAL_OTHER; kind++)
        if (g_str_has_prefix(type, spectral_type(kind)->code) && !g_str_has_prefix(type, "WAVENUM"))
            return kind;
    for (size_t i = 0; i < G_N_ELEMENTS(aliases); i++)
        if (g_str_has_prefix(type, aliases[i].start))
            return aliases[i].kind;
    return SPECTRAL_OTHER;
}

bool spectral_type_find(const char *type)
{
    return kind_of(type) != SPECTRAL_OTHER;
}

static const char *suffix_of(const char *type)
{
    const char *dash = strrchr(type, '-');
    return dash ? dash + 1 : "";
}

static bool is_algorithm(const char *suffix)
{
    return g_regex_match_simple("^(LOG|TAB|GRI|GRA|[FWVA]2[FWVA])$", suffix, G_REGEX_RAW, 0);
}

/* AIPS names the frame at the end of CTYPE, or by a number in VELREF. */
static void read_frame(const struct spectral_axis *axis, struct spectrum *spectrum)
{
    static const struct {
        const char *suffix, *name;
    } frames[] = {{"LSR", "LSRK"},     {"HEL", "BARYCENT"}, {"OBS", "TOPOCENT"}, {"LSD", "LSRD"},
                  {"GEO", "GEOCENTR"}, {"SOU", "SOURCE"},   {"GAL", "GALACTOC"}};
    const char *name = header_text(axis->header, "SPECSYS");
    double code = fmod(header_number(axis->header, "VELREF", 0), 256);
    for (size_t i = 0; !*name && i < G_N_ELEMENTS(frames); i++)
        if (g_str_has_suffix(axis->type, frames[i].suffix))
            name = frames[i].name;
    if (!*name && code >= 1 && code <= 7)
        name = frames[(int)code - 1].name;
    g_strlcpy(spectrum->frame, name, sizeof spectrum->frame);
}

/* Outside the standard, VELO is whichever convention another keyword names, and by AIPS's rule otherwise optical. */
static void read_convention(const struct spectral_axis *axis, struct spectrum *spectrum)
{
    g_autofree char *definition = g_ascii_strup(header_text(axis->header, "VELDEF"), -1);
    double reference = header_number(axis->header, "VELREF", NAN);
    bool radio = reference >= 256 || (isnan(reference) && g_str_has_prefix(definition, "RAD"));
    spectrum->kind = radio ? SPECTRAL_RADIO : SPECTRAL_OPTICAL;
    spectrum->convention_assumed = isnan(reference) && !radio && !g_str_has_prefix(definition, "OPT");
    cube_note(axis->cube, "CTYPE%d '%s' is read as %s velocity, %s.", axis->index + 1, axis->type,
              radio ? "radio" : "optical",
              spectrum->convention_assumed ? "though the file does not name its convention"
              : isnan(reference)           ? "as VELDEF says"
                                           : "as VELREF says");
}

/* A CTYPE such as LINEAR says nothing, but a unit of frequency or velocity, or of light's wavelength, does. */
static enum spectral_kind kind_from_unit(const struct spectral_axis *axis)
{
    struct unit unit = unit_parse(header_axis_text(axis->header, "CUNIT", axis->index));
    if (*axis->type && !g_str_equal(axis->type, "LINEAR") && !g_str_has_prefix(axis->type, "SPEC"))
        return SPECTRAL_OTHER;
    if (unit.dimension == UNIT_LENGTH && unit.factor < 1e-3)
        return SPECTRAL_WAVELENGTH;
    return unit.dimension == UNIT_FREQUENCY  ? SPECTRAL_FREQUENCY
           : unit.dimension == UNIT_VELOCITY ? SPECTRAL_OPTICAL
                                             : SPECTRAL_OTHER;
}

void spectral_read_type(struct spectral_axis *axis, struct spectrum *spectrum)
{
    const char *type = axis->type, *suffix = suffix_of(type);
    spectrum->kind = spectral_type_find(type) ? kind_of(type) : kind_from_unit(axis);
    g_strlcpy(spectrum->label, type, sizeof spectrum->label);
    g_strlcpy(axis->algorithm, is_algorithm(suffix) ? suffix : "", sizeof axis->algorithm);
    if (spectrum->kind == SPECTRAL_OTHER)
        return;
    read_frame(axis, spectrum);
    const struct spectral_type *standard = spectral_type(spectrum->kind);
    bool from_aips = g_str_equal(type, "VELO") && header_number(axis->header, "VELREF", 0) > 0;
    if (g_str_has_prefix(type, standard->code) && (!type[4] || *axis->algorithm) && !from_aips)
        return;
    if (g_str_has_prefix(type, "FELO")) {
        g_strlcpy(axis->algorithm, "F2W", sizeof axis->algorithm);
        cube_note(axis->cube, "CTYPE%d '%s' is read as optical velocity, in even steps of frequency.", axis->index + 1,
                  type);
    } else if (standard->dimension == UNIT_VELOCITY &&
               (spectrum->kind == SPECTRAL_RELATIVISTIC || !g_str_has_prefix(type, standard->code))) {
        read_convention(axis, spectrum);
    } else {
        cube_note(axis->cube, "CTYPE%d '%s' is read as %s.", axis->index + 1, type, standard->code);
    }
}

/* The standard says SI, but nobody observes at 6616 metres or 115 Hz, or in channels of 0.5 m/s. */
static const char *likely_unit(enum unit_dimension dimension, double value, double step)
{
    switch (dimension) {
    case UNIT_LENGTH:
        return value >= 2500 ? "Angstrom" : value >= 250 ? "nm" : value >= 0.3 ? "um" : "m";
    case UNIT_FREQUENCY:
        return value >= 1e6 ? "Hz" : NULL;
    case UNIT_VELOCITY:
        return step < 5 || (step < 30 && value < 3000) ? "km/s" : "m/s";
    default:
        return unit_si(dimension).name;
    }
}

void spectral_read_unit(const struct spectral_axis *axis, const char *given, double value, double step,
                        struct spectrum *spectrum)
{
    enum unit_dimension dimension = spectral_type(spectrum->kind)->dimension;
    const char *name = *given ? given : likely_unit(dimension, fabs(value), fabs(step));
    struct unit unit = name ? unit_parse(name) : unit_si(UNIT_UNKNOWN);
    int number = axis->index + 1;
    if (spectrum->kind == SPECTRAL_OTHER) {
        cube_note(axis->cube, "Axis %d ('%s') is not spectral, so depth follows z.", number, axis->type);
    } else if (unit.dimension != dimension) {
        spectrum->kind = SPECTRAL_OTHER;
        if (*given)
            cube_note(axis->cube, "CUNIT%d '%s' is no unit of '%s', so spectral values are unknown.", number, given,
                      axis->type);
        else
            cube_note(axis->cube, "There is no CUNIT%d and %g Hz is implausible, so spectral values are unknown.",
                      number, value);
    } else if (!*given && dimension != UNIT_NONE) {
        cube_note(axis->cube, "There is no CUNIT%d; %s is assumed%s.", number, unit.name,
                  unit.factor == 1 ? "" : ", since the values are implausible in SI units");
    } else if (!g_str_equal(given, unit.name) && !g_str_has_suffix(given, "m s-1")) {
        cube_note(axis->cube, "CUNIT%d '%s' is read as %s.", number, given, unit.name);
    }
    bool known = spectrum->kind != SPECTRAL_OTHER;
    g_strlcpy(spectrum->unit, known ? unit.name : given, sizeof spectrum->unit);
    spectrum->unit_si = known ? unit.factor : 1;
}

static double positive(const struct header *header, const char *key)
{
    double number = header_number(header, key, NAN);
    return number > 0 ? number : NAN;
}

double spectral_read_rest(const struct spectral_axis *axis)
{
    static const char *const keys[] = {"RESTFRQ", "RESTFREQ", "RESTWAV", "FREQ0"};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        double given = positive(axis->header, keys[i]);
        if (isnan(given))
            continue;
        double hz = g_str_equal(keys[i], "RESTWAV") ? speed_of_light / given : given;
        if (hz < 1e6 || isinf(hz)) {
            cube_note(axis->cube, "%s is ignored: %g is implausible in SI units.", keys[i], given);
            continue;
        }
        if (g_str_equal(keys[i], "FREQ0"))
            cube_note(axis->cube, "FREQ0 is taken as the rest frequency.");
        return hz;
    }
    return NAN;
}

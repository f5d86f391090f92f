#include "catalogue/position.h"
#include "cube/placement.h"
#include "cube/world/parts.h"
#include "cube/world/velocity_frame.h"

/* From a column's values to the cube's channels. */
struct route {
    const struct column *column;
    const struct spectrum *spectrum;
    enum spectral_kind kind;
    double doppler; /* a frequency in the cube's velocity frame over the same in the column's */
};

/* SoFiA calls a VELO axis v_app whichever convention it really has, and passes on its numbers. */
static enum spectral_kind kind_of(enum meaning meaning, const struct spectrum *spectrum)
{
    switch (meaning) {
    case MEANS_FREQUENCY:
        return SPECTRAL_FREQUENCY;
    case MEANS_RADIO:
        return SPECTRAL_RADIO;
    case MEANS_OPTICAL:
        return SPECTRAL_OPTICAL;
    case MEANS_APPARENT:
        return spectral_is_velocity(spectrum->kind) ? spectrum_velocity_kind(spectrum) : SPECTRAL_RELATIVISTIC;
    case MEANS_WAVELENGTH:
        return spectrum->kind == SPECTRAL_AIR_WAVELENGTH ? spectrum->kind : SPECTRAL_WAVELENGTH;
    case MEANS_REDSHIFT:
        return SPECTRAL_REDSHIFT;
    default:
        return spectrum_velocity_kind(spectrum);
    }
}

static double channel_of(const struct route *route, double value_si)
{
    const struct spectrum *spectrum = route->spectrum;
    value_si = spectral_shift(value_si, route->kind, route->doppler);
    return spectrum_channel(spectrum, spectral_convert(value_si, route->kind, spectrum->kind, spectrum->rest_hz));
}

static int count_inside(const struct positioning *self, const struct route *route, const char *unit)
{
    double factor = unit_parse(unit).factor;
    int count = 0;
    for (int row = 0; row < self->table->row_count; row++)
        count += placement_covers(channel_of(route, factor * column_number(route->column, row)), self->cube->shape[2]);
    return count;
}

/* Where the cube spans 0, values in a large unit fit in a small one too, so the largest that fits well is taken. */
static const char *guess_unit(const struct positioning *self, const struct route *route, enum unit_dimension dimension)
{
    static const char *const velocities[] = {"km/s", "m/s", NULL}, *const frequencies[] = {"GHz", "MHz", "Hz", NULL},
                             *const lengths[] = {"m", "mm", "um", "nm", "Angstrom", NULL};
    const char *const *units = dimension == UNIT_VELOCITY ? velocities
                               : dimension == UNIT_LENGTH ? lengths
                                                          : frequencies;
    int counts[G_N_ELEMENTS(lengths)] = {0}, most = 0, chosen = 0;
    for (int i = 0; units[i]; i++) {
        counts[i] = count_inside(self, route, units[i]);
        most = MAX(most, counts[i]);
    }
    while (2 * counts[chosen] < most)
        chosen++;
    const char *name = route->column->name;
    table_note(self->table,
               "%.40s has no unit, and is taken to be in %s, %s; a heading such as '%.40s (%s)' settles it.", name,
               units[chosen], most ? "which fits the cube" : "though none fits the cube", name, units[chosen]);
    return units[chosen];
}

static bool find_factor(const struct positioning *self, const struct route *route, double *to_si, struct error *err)
{
    const struct spectral_type *type = spectral_type(route->kind);
    const char *text = route->column->unit;
    struct unit unit =
        unit_parse(*text || type->dimension == UNIT_NONE ? text : guess_unit(self, route, type->dimension));
    *to_si = unit.factor;
    return unit.dimension == type->dimension ||
           error_set(err, "%.40s is in '%.40s', which does not suit it (%s)", route->column->name, text, type->name);
}

static double match_frames(const struct positioning *self, const struct route *route)
{
    const struct column *column = route->column;
    const char *given = position_mentions(column, "lsr") ? "LSRK"
                        : position_mentions(column, "hel") || position_mentions(column, "bary")
                            ? "BARYCENT"
                            : self->table->spectral_frame;
    const char *own = route->spectrum->frame;
    if (!*given || !*own || g_str_equal(given, own))
        return 1;
    const struct cube *cube = self->cube;
    double centre[2];
    bool has_sky = world_sky(cube->world, (cube->shape[0] - 1) / 2.0, (cube->shape[1] - 1) / 2.0, centre);
    double offset = has_sky ? velocity_frame_offset(given, own, sky_frame(cube->world->sky), centre) : NAN;
    if (isnan(offset)) {
        table_note(self->table,
                   "%.40s is in the frame %.16s and the cube in %s; no correction is made, since it is "
                   "not known.",
                   column->name, given, own);
        return 1;
    }
    table_note(self->table,
               "Velocities are converted from %s to %s by adding %.2f km/s, as at the centre of the field.", given, own,
               offset / 1e3);
    return sqrt((speed_of_light - offset) / (speed_of_light + offset));
}

/* The cube's own quantity if it is there, else the first that can be converted. */
static struct route choose_route(const struct positioning *self, const struct spectrum *spectrum)
{
    struct route chosen = {.spectrum = spectrum, .doppler = 1};
    for (enum meaning meaning = MEANS_FREQUENCY; meaning < MEANING_COUNT; meaning++) {
        const struct column *column = positioning_column(self, meaning);
        enum spectral_kind kind = kind_of(meaning, spectrum);
        bool converts = !isnan(spectrum->rest_hz) || spectral_is_velocity(kind) == spectral_is_velocity(spectrum->kind);
        bool is_own = kind == spectrum->kind && meaning != MEANS_VELOCITY;
        if (column && converts && (!chosen.column || (is_own && chosen.kind != kind))) {
            chosen.column = column;
            chosen.kind = kind;
        }
    }
    return chosen;
}

static void note_unusable(const struct positioning *self, const char *lack)
{
    for (enum meaning meaning = MEANS_FREQUENCY; meaning < MEANING_COUNT; meaning++)
        if (positioning_column(self, meaning))
            table_note(self->table, "%.40s is not used, since the cube has no %s.",
                       positioning_column(self, meaning)->name, lack);
}

bool position_in_spectrum(struct positioning *self, struct error *err)
{
    const struct spectrum *spectrum = spectrum_of(self->cube->world);
    bool is_spectral = spectrum && spectrum->kind != SPECTRAL_OTHER;
    struct route route = is_spectral ? choose_route(self, spectrum) : (struct route){0};
    if (!route.column) {
        note_unusable(self, is_spectral ? "rest frequency" : "spectral coordinates");
        return true;
    }
    table_note(self->table, "Channels are from %.40s, read as %s%s%s.", route.column->name,
               spectral_type(route.kind)->code, route.kind == spectrum->kind ? "" : " and converted to ",
               route.kind == spectrum->kind ? "" : spectral_type(spectrum->kind)->code);
    route.doppler = match_frames(self, &route);
    double to_si;
    if (!find_factor(self, &route, &to_si, err))
        return false;
    for (int row = 0; row < self->table->row_count; row++) {
        double value;
        if (!position_number(route.column, row, &value, err))
            return false;
        double z = channel_of(&route, value * to_si);
        /* NaN would mean all channels, and a value that no frequency has lies in none. */
        self->catalogue->rows[row].voxel[2] = isnan(value) || isfinite(z) ? z : -1;
    }
    self->is_from_world[2] = true;
    return true;
}

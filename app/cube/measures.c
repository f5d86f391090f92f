#include "cube/measures.h"

#include "cube/pieces.h"
#include "cube/world/parts.h"

enum { LEAST_MARGIN = 8, MOST_MARGIN = 64 };

struct pixel_sums {
    struct moment_sums all, weighted;
};

struct run {
    const struct measures_desc *desc;
    struct measures *measures;
    double sign;     /* of the voxels that are weights */
    bool *footprint; /* for each sky pixel of the bounds */
    struct pixel_sums *pixels;
    double weight, place[3];
};

/* Sets the flag of each voxel in one row of the bounds that belongs to the source. */
static void mark_row(const struct measures_desc *desc, int y, int z, bool *flags)
{
    const struct region *bounds = &desc->bounds;
    if (z < bounds->start[2] || z >= bounds->start[2] + bounds->size[2])
        return;
    size_t count = 1;
    const struct label_run whole = {bounds->start[0], bounds->size[0], desc->id};
    const struct label_run *runs = desc->labels ? labels_row(desc->labels, y, z, &count) : &whole;
    for (size_t i = 0; i < count; i++) {
        int from = MAX(runs[i].x - whole.x, 0), to = MIN(runs[i].x + runs[i].length - whole.x, whole.length);
        if (runs[i].id == desc->id && from < to)
            memset(flags + from, true, (size_t)(to - from));
    }
}

static bool *find_footprint(const struct measures_desc *desc)
{
    const int *start = desc->bounds.start, *size = desc->bounds.size;
    bool *footprint = g_new0(bool, (size_t)size[0] * (size_t)size[1]);
    for (int z = 0; z < size[2]; z++)
        for (int y = 0; y < size[1]; y++)
            mark_row(desc, start[1] + y, start[2] + z, footprint + (size_t)y * (size_t)size[0]);
    return footprint;
}

/* `at` counts from the corner of the bounds. */
static void add_voxel(struct run *run, const int at[3], struct moment_channel channel, float value)
{
    struct measures *measures = run->measures;
    struct pixel_sums *pixel =
        &run->pixels[at[1] / measures->map_bin * measures->map_size[0] + at[0] / measures->map_bin];
    measures->voxels++;
    measures->flux += value * channel.width;
    measures->peak = run->sign * fmax(run->sign * measures->peak, run->sign * value);
    moment_add(&pixel->all, channel, value);
    if (run->sign * value <= 0)
        return;
    moment_add(&pixel->weighted, channel, value);
    run->weight += value * channel.width;
    for (int axis = 0; axis < 3; axis++)
        run->place[axis] += value * channel.width * at[axis];
}

static void add_row(struct run *run, int y, int z, struct moment_channel channel, const float *voxels, bool *is_inside)
{
    const struct region *bounds = &run->desc->bounds;
    struct measured_spectrum *spectrum = &run->measures->spectrum;
    double *around = &spectrum->values[z - spectrum->first], *inside = &spectrum->inside[z - spectrum->first];
    int at[3] = {0, y - bounds->start[1], z - bounds->start[2]};
    const bool *covers = run->footprint + (size_t)at[1] * (size_t)bounds->size[0];
    memset(is_inside, false, (size_t)bounds->size[0]);
    mark_row(run->desc, y, z, is_inside);
    for (; at[0] < bounds->size[0]; at[0]++) {
        float value = voxels[at[0]];
        if (!covers[at[0]] || isnan(value))
            continue;
        *around = isnan(*around) ? value : *around + value;
        if (is_inside[at[0]]) {
            *inside += value;
            add_voxel(run, at, channel, value);
        }
    }
}

static void add_piece(struct run *run, const struct region *piece, const float *voxels)
{
    bool *is_inside = g_new(bool, (size_t)piece->size[0]);
    for (int z = piece->start[2]; z < piece->start[2] + piece->size[2]; z++) {
        struct moment_channel channel = moment_channel(run->desc->cube, z);
        for (int y = piece->start[1]; y < piece->start[1] + piece->size[1]; y++, voxels += piece->size[0])
            add_row(run, y, z, channel, voxels, is_inside);
    }
    g_free(is_inside);
}

static bool add_pieces(struct run *run, struct error *err)
{
    const struct measures_desc *desc = run->desc;
    struct region whole = desc->bounds;
    whole.start[2] = run->measures->spectrum.first;
    whole.size[2] = run->measures->spectrum.count;
    struct pieces pieces = pieces_plan(desc->cube, whole);
    float *voxels = g_new(float, pieces_voxels(&pieces));
    bool ok = true;
    for (size_t i = 0, count = pieces_count(&pieces); ok && i < count; i++) {
        struct region piece = pieces_region(&pieces, i);
        ok = progress_report(desc->progress, (double)i / (double)count, err) &&
             cube_read(desc->cube, &piece, voxels, err);
        if (ok)
            add_piece(run, &piece, voxels);
    }
    g_free(voxels);
    return ok;
}

static struct measured_spectrum blank_spectrum(const struct measures_desc *desc)
{
    int start = desc->bounds.start[2], size = desc->bounds.size[2], margin = CLAMP(size / 2, LEAST_MARGIN, MOST_MARGIN);
    struct measured_spectrum spectrum = {.first = MAX(0, start - margin)};
    spectrum.count = MIN(desc->cube->shape[2], start + size + margin) - spectrum.first;
    spectrum.spectral = g_new(double, (size_t)spectrum.count);
    spectrum.values = g_new(double, (size_t)spectrum.count);
    spectrum.inside = g_new0(double, (size_t)spectrum.count);
    for (int i = 0; i < spectrum.count; i++) {
        spectrum.spectral[i] = world_depth(desc->cube->world, spectrum.first + i);
        spectrum.values[i] = NAN;
    }
    return spectrum;
}

static struct measures *blank_measures(const struct measures_desc *desc)
{
    const int *size = desc->bounds.size;
    int bin = (MAX(size[0], size[1]) - 1) / MEASURES_MAP_SIDE + 1;
    struct measures *measures = g_new(struct measures, 1);
    *measures = (struct measures){.bounds = desc->bounds,
                                  .peak = NAN,
                                  .spectrum = blank_spectrum(desc),
                                  .map_size = {(size[0] - 1) / bin + 1, (size[1] - 1) / bin + 1},
                                  .map_bin = bin};
    return measures;
}

/* What turns a sum over pixels into janskys, or NaN. */
static double janskys_per_sum(const struct cube *cube)
{
    static const char spellings[] =
        "^(?i:[mu]?Jy( */ *(beam|pix|pixel)|[ .*](beam|pix|pixel)\\^?-1)|(beam|pix)-1[ .][mu]?Jy)$";
    /* A capital M may stand for mega or for milli. */
    if (!g_regex_match_simple(spellings, cube->unit, G_REGEX_RAW, 0) || strstr(cube->unit, "MJ"))
        return NAN;
    g_autofree char *unit = g_ascii_strdown(cube->unit, -1);
    double prefix = strstr(unit, "mjy") ? 1e-3 : strstr(unit, "ujy") ? 1e-6 : 1;
    if (!strstr(unit, "beam"))
        return prefix;
    if (!sky_of(cube->world))
        return NAN;
    const double *beam_deg = cube->world->beam_deg;
    return prefix * sky_pixel_area_deg2(cube->world->sky) / (M_PI / (4 * M_LN2) * beam_deg[0] * beam_deg[1]);
}

static void finish_flux(const struct cube *cube, struct measures *measures)
{
    struct measured_spectrum *spectrum = &measures->spectrum;
    double factor = janskys_per_sum(cube);
    g_strlcpy(spectrum->unit, isnan(factor) ? cube->unit : "Jy", sizeof spectrum->unit);
    moment_name_unit(cube, spectrum->unit, measures->flux_unit);
    if (isnan(factor)) {
        g_strlcat(measures->flux_unit, " pix", sizeof measures->flux_unit);
        factor = 1;
    }
    measures->flux = measures->voxels ? measures->flux * factor : NAN;
    for (int i = 0; i < spectrum->count; i++) {
        spectrum->values[i] *= factor;
        spectrum->inside[i] *= factor;
    }
}

/* Walks in from one end, beyond which the line is 0, to where it first reaches the level. */
static double find_crossing(const struct measured_spectrum *spectrum, double level, int from, int step)
{
    double before = 0;
    for (int i = from; i >= 0 && i < spectrum->count; i += step) {
        double share = spectrum->inside[i] / level;
        if (share >= 1)
            return spectrum->first + i - step * (share - 1) / (share - before);
        before = share;
    }
    return NAN;
}

static double line_width(const struct run *run, double fraction)
{
    const struct measured_spectrum *spectrum = &run->measures->spectrum;
    const struct world *world = run->desc->cube->world;
    double peak = 0;
    for (int i = 0; i < spectrum->count; i++)
        peak = fmax(peak, run->sign * spectrum->inside[i]);
    if (peak == 0)
        return NAN;
    double level = run->sign * fraction * peak;
    return fabs(world_depth(world, find_crossing(spectrum, level, spectrum->count - 1, -1)) -
                world_depth(world, find_crossing(spectrum, level, 0, 1)));
}

static void finish_line(const struct run *run)
{
    struct measures *measures = run->measures;
    const struct world *world = run->desc->cube->world;
    double *centroid = measures->centroid;
    bool has_centroid = run->weight != 0;
    for (int axis = 0; axis < 3; axis++)
        centroid[axis] = has_centroid ? measures->bounds.start[axis] + run->place[axis] / run->weight : NAN;
    if (!has_centroid || !world_sky(world, centroid[0], centroid[1], measures->lon_lat))
        measures->lon_lat[0] = measures->lon_lat[1] = NAN;
    measures->spectral = has_centroid ? world_depth(world, centroid[2]) : NAN;
    measures->w20 = line_width(run, 0.2);
    measures->w50 = line_width(run, 0.5);
    g_strlcpy(measures->spectral_unit, world_axis(world, 2).unit, sizeof measures->spectral_unit);
}

static void finish_map(const struct run *run, int order, struct measured_map *map)
{
    const struct measures *measures = run->measures;
    const struct cube *cube = run->desc->cube;
    int count = measures->map_size[0] * measures->map_size[1];
    *map = (struct measured_map){.values = g_new(float, (size_t)count), .min = NAN, .max = NAN};
    for (int i = 0; i < count; i++) {
        map->values[i] = order == 0
                             ? moment_value(&run->pixels[i].all, 0) / (float)(measures->map_bin * measures->map_bin)
                             : moment_value(&run->pixels[i].weighted, order);
        map->min = fmin(map->min, map->values[i]);
        map->max = fmax(map->max, map->values[i]);
    }
    moment_name_unit(cube, order == 0 ? cube->unit : "", map->unit);
}

static struct measures *take_with_sign(const struct measures_desc *desc, double sign, struct error *err)
{
    struct measures *measures = blank_measures(desc);
    size_t area = (size_t)measures->map_size[0] * (size_t)measures->map_size[1];
    struct run run = {.desc = desc,
                      .measures = measures,
                      .sign = sign,
                      .footprint = find_footprint(desc),
                      .pixels = g_new0(struct pixel_sums, area)};
    if (add_pieces(&run, err)) {
        finish_flux(desc->cube, measures);
        finish_line(&run);
        for (int order = 0; order < MEASURES_ORDERS; order++)
            finish_map(&run, order, &measures->maps[order]);
    } else {
        g_clear_pointer(&measures, measures_destroy);
    }
    g_free(run.footprint);
    g_free(run.pixels);
    return measures;
}

struct measures *measures_take(const struct measures_desc *desc, struct error *err)
{
    struct measures *measures = take_with_sign(desc, 1, err);
    if (!measures || !(measures->flux < 0))
        return measures;
    measures_destroy(measures);
    return take_with_sign(desc, -1, err);
}

void measures_destroy(struct measures *measures)
{
    if (!measures)
        return;
    g_free(measures->spectrum.spectral);
    g_free(measures->spectrum.values);
    g_free(measures->spectrum.inside);
    for (int order = 0; order < MEASURES_ORDERS; order++)
        g_free(measures->maps[order].values);
    g_free(measures);
}

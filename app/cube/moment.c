#include "cube/moment.h"

#include "base/floats.h"
#include "base/job.h"
#include "cube/pieces.h"
#include "cube/world/parts.h"

#include <float.h>

struct run {
    const struct moment_desc *desc;
    struct pieces pieces;
    float *pixels;
};

static double axis_value(const struct spectrum *spectrum, double z)
{
    if (!spectrum)
        return z;
    return spectrum_has_velocity(spectrum) ? spectrum_velocity_kms(spectrum, z)
                                           : spectrum_value(spectrum, z) / spectrum->unit_si;
}

/* "Jy/beam km/s" would be read as dividing by km, so each division becomes a negative power. */
static char *as_factor(const char *unit)
{
    /* AIPS wrote units in capitals, which other programs no longer understand. */
    g_auto(GStrv) terms = g_strsplit(g_ascii_strcasecmp(unit, "Jy/beam") == 0 ? "Jy/beam" : unit, "/", -1);
    GString *product = g_string_new(terms[0]);
    for (int i = 1; terms[0] && terms[i]; i++) {
        const char *name = g_strstrip(terms[i]);
        int letters = (int)strspn(name, G_CSET_a_2_z G_CSET_A_2_Z);
        const char *power = name + letters + strspn(name + letters, "^*");
        if (letters == 0 || power[strspn(power, G_CSET_DIGITS)]) {
            g_string_printf(product, "(%s)", unit);
            break;
        }
        g_string_append_printf(product, " %.*s-%s", letters, name, *power ? power : "1");
    }
    return g_string_free(product, false);
}

struct moment_channel moment_channel(const struct cube *cube, int z)
{
    const struct spectrum *spectrum = spectrum_of(cube->world);
    return (struct moment_channel){axis_value(spectrum, z),
                                   fabs(axis_value(spectrum, z + 0.5) - axis_value(spectrum, z - 0.5))};
}

void moment_name_unit(const struct cube *cube, const char *data_unit, char unit[MOMENT_UNIT_BYTES])
{
    const struct spectrum *spectrum = spectrum_of(cube->world);
    const char *axis = !spectrum ? "chan" : spectrum_has_velocity(spectrum) ? "km/s" : spectrum->unit;
    g_autofree char *data = as_factor(data_unit);
    g_snprintf(unit, MOMENT_UNIT_BYTES, "%s %s", data, axis);
    g_strstrip(unit);
}

/* Reads a piece with every voxel that does not count made blank. */
static bool read_selected(const struct moment_desc *desc, const struct region *region, float *voxels, float *scratch,
                          struct error *err)
{
    size_t count = region_voxels(region);
    /* Limits are rounded as the voxels were, so that a voxel that equals one is kept. */
    float min = floats_narrow(desc->min), max = floats_narrow(desc->max);
    const float *tested = desc->smoothed == desc->cube ? voxels : scratch;
    if (!cube_read(desc->cube, region, voxels, err) ||
        (tested == scratch && !cube_read(desc->smoothed, region, scratch, err)))
        return false;
    for (size_t i = 0; i < count; i++)
        voxels[i] = ((tested[i] >= min) & (tested[i] <= max)) ? voxels[i] : NAN;
    if (!desc->mask)
        return true;
    if (!cube_read(desc->mask, region, scratch, err))
        return false;
    for (size_t i = 0; i < count; i++)
        voxels[i] = (scratch[i] > 0) != desc->outside_mask ? voxels[i] : NAN;
    return true;
}

static void add_channel(struct moment_channel channel, const float *voxels, size_t count, struct moment_sums *sums)
{
    for (size_t i = 0; i < count; i++)
        if (!isnan(voxels[i]))
            moment_add(&sums[i], channel, voxels[i]);
}

float moment_value(const struct moment_sums *sums, int order)
{
    double mean = sums->power[1] / sums->power[0];
    double value = order == 0   ? sums->power[0]
                   : order == 1 ? sums->origin + mean
                                : sqrt(sums->power[2] / sums->power[0] - mean * mean);
    return sums->started && fabs(value) <= FLT_MAX ? (float)value : NAN;
}

static bool sum_band(void *context, size_t band, int worker G_GNUC_UNUSED, struct error *err)
{
    const struct run *run = context;
    const struct pieces *pieces = &run->pieces;
    const struct cube *cube = run->desc->cube;
    struct region region = pieces_region(pieces, band);
    size_t width = (size_t)region.size[0], area = width * (size_t)region.size[1];
    struct moment_sums *sums = g_new0(struct moment_sums, area);
    float *voxels = g_new(float, 2 * pieces_voxels(pieces));
    bool ok = true;
    for (size_t piece = band; ok && piece < pieces_count(pieces); piece += (size_t)pieces->bands) {
        region = pieces_region(pieces, piece);
        ok = read_selected(run->desc, &region, voxels, voxels + pieces_voxels(pieces), err);
        for (int z = 0; ok && z < region.size[2]; z++)
            add_channel(moment_channel(cube, region.start[2] + z), voxels + (size_t)z * area, area, sums);
    }
    float *corner = run->pixels + (size_t)region.start[1] * (size_t)cube->shape[0] + region.start[0];
    for (size_t i = 0; i < area; i++)
        corner[i / width * (size_t)cube->shape[0] + i % width] = moment_value(&sums[i], run->desc->order);
    g_free(voxels);
    g_free(sums);
    return ok;
}

bool moment_compute(const struct moment_desc *desc, struct moment_map *map, struct error *err)
{
    size_t count = (size_t)desc->cube->shape[0] * (size_t)desc->cube->shape[1];
    g_autofree float *pixels = g_try_new(float, count);
    if (!pixels)
        return error_set(err, "not enough memory for a map of %zu pixels", count);
    for (size_t i = 0; i < count; i++)
        pixels[i] = NAN;
    struct run run = {desc, pieces_plan(desc->smoothed, desc->crop), pixels};
    if (!parallel_for((size_t)run.pieces.bands, sum_band, &run, NULL, err))
        return false;
    *map = (struct moment_map){0};
    for (size_t i = 0; i < count; i++)
        map->filled += isnan(pixels[i]) ? 0 : 1;
    map->pixels = g_steal_pointer(&pixels);
    moment_name_unit(desc->cube, desc->order == 0 ? desc->cube->unit : "", map->unit);
    return true;
}

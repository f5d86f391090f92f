#include "cube/line.h"

#include "base/job.h"
#include "cube/pieces.h"
#include "cube/world/parts.h"
#include "cube/world/spectrum_text.h"

struct continuum {
    float level, slope; /* at the line's first channel, and for each unit of `position` */
};

struct line {
    struct cube *source;
    int first;
    struct continuum *continuum; /* for each sky pixel, or NULL */
};

/* Along the spectrum from the line's first channel, in widths of that channel. */
static double position(const struct line *line, int z)
{
    const double *values = line->source->world->spectrum->values;
    return (values[z] - values[line->first]) / (values[line->first + 1] - values[line->first]);
}

static bool line_read(void *context, const struct region *region, float *voxels, struct error *err)
{
    const struct line *line = context;
    struct region shifted = *region;
    shifted.start[2] += line->first;
    if (!cube_read(line->source, &shifted, voxels, err))
        return false;
    for (int z = 0; line->continuum && z < region->size[2]; z++) {
        float along = (float)position(line, shifted.start[2] + z);
        for (int y = region->start[1]; y < region->start[1] + region->size[1]; y++) {
            const struct continuum *row =
                line->continuum + (size_t)y * (size_t)line->source->shape[0] + region->start[0];
            for (int x = 0; x < region->size[0]; x++, voxels++) {
                float value = *voxels - (row[x].level + row[x].slope * along);
                *voxels = isfinite(value) ? value : NAN;
            }
        }
    }
    return true;
}

static void line_close(void *context)
{
    struct line *line = context;
    cube_unref(line->source);
    g_free(line->continuum);
    g_free(line);
}

struct fit {
    struct line *line;
    struct pieces pieces;
    const guint *range_of; /* for each channel, 1 + the line-free range that it is in, or 0 */
};

struct fit_sums {
    double count, x, xx, y, xy;
    guint first_range, last_range;
};

static struct continuum solve(const struct fit_sums *sums)
{
    /* A slope from one side alone would be mostly noise by the time it reached the line. */
    double slope = sums->first_range == sums->last_range
                       ? 0
                       : (sums->count * sums->xy - sums->x * sums->y) / (sums->count * sums->xx - sums->x * sums->x);
    return (struct continuum){(float)((sums->y - slope * sums->x) / sums->count), (float)slope};
}

static void add_channel(const struct fit *fit, int z, const float *voxels, size_t count, struct fit_sums *sums)
{
    double x = position(fit->line, z);
    guint range = fit->range_of[z];
    for (size_t i = 0; i < count; i++) {
        if (isnan(voxels[i]))
            continue;
        sums[i].count++;
        sums[i].x += x;
        sums[i].xx += x * x;
        sums[i].y += voxels[i];
        sums[i].xy += x * voxels[i];
        sums[i].first_range = sums[i].first_range ? sums[i].first_range : range;
        sums[i].last_range = range;
    }
}

static bool fit_band(void *context, size_t band, int worker G_GNUC_UNUSED, struct error *err)
{
    const struct fit *fit = context;
    const struct cube *source = fit->line->source;
    struct region rows = pieces_region(&fit->pieces, band);
    rows.size[2] = 1;
    size_t area = region_voxels(&rows);
    float *voxels = g_new(float, area);
    struct fit_sums *sums = g_new0(struct fit_sums, area);
    bool ok = true;
    for (rows.start[2] = 0; ok && rows.start[2] < source->shape[2]; rows.start[2]++)
        if (fit->range_of[rows.start[2]] && (ok = cube_read(source, &rows, voxels, err)))
            add_channel(fit, rows.start[2], voxels, area, sums);
    for (size_t i = 0; i < area; i++)
        fit->line->continuum[(size_t)rows.start[1] * (size_t)rows.size[0] + i] = solve(&sums[i]);
    g_free(voxels);
    g_free(sums);
    return ok;
}

static bool fit_continuum(struct line *line, const char *text, struct cube *result, struct error *err)
{
    const struct cube *source = line->source;
    g_autoptr(GArray) ranges = spectrum_parse_ranges(source->world->spectrum, text, err);
    if (!ranges)
        return error_prefix(err, "the continuum");
    line->continuum = g_try_new(struct continuum, (size_t)source->shape[0] * (size_t)source->shape[1]);
    if (!line->continuum)
        return error_set(err, "not enough memory for the continuum");
    guint *range_of = g_new0(guint, (size_t)source->shape[2]);
    for (guint i = 0; i < ranges->len; i++) {
        struct channel_range range = g_array_index(ranges, struct channel_range, i);
        for (int z = range.first; z < range.first + range.count; z++)
            range_of[z] = i + 1;
    }
    cube_note(result, "Each pixel's continuum, a %s fitted over %s, is subtracted.",
              ranges->len > 1 ? "straight line" : "constant", text);
    struct fit fit = {line, pieces_plan(source, cube_region(source)), range_of};
    bool ok = parallel_for((size_t)fit.pieces.bands, fit_band, &fit, NULL, err);
    g_free(range_of);
    return ok;
}

static bool choose_channels(const struct spectrum *spectrum, const struct line_desc *desc, struct channel_range *range,
                            struct error *err)
{
    if (!spectrum || spectrum->kind == SPECTRAL_OTHER ||
        (spectral_is_velocity(spectrum->kind) && isnan(spectrum->rest_hz)))
        return error_set(err, "a line cannot be chosen: the cube's wavelengths are unknown");
    g_autoptr(GArray) ranges = spectrum_parse_ranges(spectrum, desc->range ? desc->range : "", err);
    if (!ranges)
        return error_prefix(err, "the line");
    *range = g_array_index(ranges, struct channel_range, 0);
    return (ranges->len == 1 && range->count > 1) ||
           error_set(err, "the line: '%s' must be one range of at least two channels", desc->range);
}

/* Velocities belong to the old rest value, so such an axis goes back to frequencies. */
static struct spectrum *cut_spectrum(const struct spectrum *whole, struct channel_range range, double rest_hz)
{
    struct spectrum *spectrum = spectrum_slice(whole, range.first, range.count);
    if (spectral_is_velocity(whole->kind)) {
        for (int z = 0; z < range.count; z++)
            spectrum->values[z] =
                spectral_convert(spectrum->values[z], whole->kind, SPECTRAL_FREQUENCY, whole->rest_hz);
        spectrum->kind = SPECTRAL_FREQUENCY;
        spectrum->convention_assumed = false;
    }
    spectrum->rest_hz = rest_hz;
    return spectrum;
}

struct cube *cube_line(struct cube *cube, const struct line_desc *desc, struct error *err)
{
    const struct spectrum *whole = spectrum_of(cube->world);
    struct channel_range range = {0};
    bool has_rest = desc->rest && *desc->rest;
    if (!choose_channels(whole, desc, &range, err))
        return NULL;
    double rest_hz = range.centre_hz;
    if (has_rest && !spectrum_parse_hz(whole, desc->rest, &rest_hz, err))
        return NULL;
    struct line *line = g_new(struct line, 1);
    *line = (struct line){.source = cube_ref(cube), .first = range.first};
    struct cube *result = cube_create_like(cube, (struct cube_reader){line_read, line_close, line});
    result->shape[2] = range.count;
    world_unref(result->world);
    result->world = world_with_spectrum(cube->world, cut_spectrum(whole, range, rest_hz));
    for (guint i = 0; i < cube->notes->len; i++)
        cube_note(result, "%s", (char *)cube->notes->pdata[i]);
    cube_note(result, "The line is channels %d to %d; velocities count from %s.", range.first,
              range.first + range.count - 1, has_rest ? desc->rest : "the centre of its range");
    if (!desc->continuum || !*desc->continuum || fit_continuum(line, desc->continuum, result, err))
        return result;
    cube_unref(result);
    return NULL;
}

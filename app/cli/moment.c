/* vitrine moment */
#include "cube/moment.h"
#include "base/file.h"
#include "base/log.h"
#include "cli/options.h"
#include "cube/fits.h"
#include "cube/smooth.h"
#include "cube/statistics.h"
#include "scene/look.h"
#include "scene/tone.h"
#include "show/content.h"

struct inputs {
    struct cube *cube, *mask;
    struct cube *gaussian; /* whose statistics the levels refer to */
    struct cube *smoothed; /* that, after any box filter */
};

static bool check_not_input(const struct data_key *key, const char *output, struct error *err)
{
    bool is_input = file_same(key->catalogue_with, output);
    for (enum role role = ROLE_FIRST; role < ROLE_COUNT; role++) {
        if (!*data_key_source(key, role))
            continue;
        struct dataset *dataset = dataset_read(data_key_source(key, role), err);
        if (!dataset)
            return false;
        is_input |= dataset_reads_file(dataset, output);
        dataset_destroy(dataset);
    }
    return !is_input || file_refuse_input(output, err);
}

static bool open_inputs(const struct look *look, const char *output, struct inputs *inputs, struct error *err)
{
    const struct data_key *key = &look->data;
    if (!look_check_files(look, err) || !check_not_input(key, output, err))
        return false;
    inputs->cube = content_open_cube(key, ROLE_FIRST, NULL, NULL, NULL, err);
    if (!inputs->cube)
        return false;
    int taps[3];
    look_gaussian_taps(look, taps);
    inputs->gaussian = cube_smooth_gaussian(inputs->cube, taps);
    inputs->smoothed = cube_smooth_box(inputs->gaussian, look_box_samples(look));
    if (look->mask == MASK_OFF || look->mask == MASK_OUTLINE)
        return true;
    inputs->mask = content_open_cube(key, ROLE_MASK, inputs->cube, NULL, NULL, err);
    for (guint i = 0; inputs->mask && i < inputs->mask->notes->len; i++)
        log_line("%s", (char *)inputs->mask->notes->pdata[i]);
    return inputs->mask != NULL;
}

/* The picture's own choice. */
static bool automatic_threshold(const struct cube *cube, bool negative, double *value, struct error *err)
{
    struct distribution *distribution;
    if (!field_load(&(struct field_desc){.cube = cube}, NULL, &distribution, err))
        return false;
    struct distribution *negated = negative ? distribution_negate(distribution) : NULL;
    *value = distribution->count
                 ? tone_lower_threshold((struct level){.kind = LEVEL_AUTO}, negated ? negated : distribution)
                 : NAN;
    distribution_destroy(negated);
    distribution_destroy(distribution);
    return true;
}

/* Unlike the picture's levels, these come from exact statistics. `*value` is left alone for none. */
static bool resolve_level(struct level level, const struct cube *cube, bool negative, double *value, struct error *err)
{
    struct statistics statistics = {0};
    double sign = negative ? -1 : 1, found = 0;
    bool ok = true;
    if (level.kind == LEVEL_DATA) {
        *value = level.amount;
    } else if (level.kind == LEVEL_SIGMA) {
        ok = statistics_measure(cube, &statistics, err);
        *value = sign * statistics.median + level.amount * statistics.sigma;
    } else if (level.kind == LEVEL_PERCENT) {
        ok = statistics_quantile(cube, (negative ? 100 - level.amount : level.amount) / 100, &found, err);
        *value = sign * found;
    } else if (level.kind == LEVEL_AUTO) {
        ok = automatic_threshold(cube, negative, value, err);
    }
    return ok && (!isnan(*value) || error_set(err, "every voxel is blank"));
}

static bool describe(const struct look *look, const struct inputs *inputs, struct moment_desc *desc, struct error *err)
{
    desc->cube = inputs->cube;
    desc->smoothed = inputs->smoothed;
    desc->mask = inputs->mask;
    desc->outside_mask = look->mask == MASK_OUTSIDE;
    desc->crop = look_crop(look, inputs->cube);
    if (region_voxels(&desc->crop) == 0)
        return error_set(err, "the crop lies outside the cube");
    bool negative = look->signal == SIGNAL_NEGATIVE;
    double min = -INFINITY, max = INFINITY;
    if (!resolve_level(look->threshold_min, inputs->gaussian, negative, &min, err) ||
        !resolve_level(look->threshold_max, inputs->gaussian, negative, &max, err))
        return false;
    desc->min = negative ? -max : min;
    desc->max = negative ? -min : max;
    return true;
}

static char *describe_selection(const struct look *look, const struct moment_desc *desc)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "Moment %d of the voxels from %.7g to %.7g", desc->order, desc->min, desc->max);
    int taps[3];
    if (look_gaussian_taps(look, taps))
        g_string_append_printf(text, ", after a Gaussian of %dx%dx%d taps", taps[0], taps[1], taps[2]);
    if (look_box_samples(look) > 1)
        g_string_append_printf(text, ", after a mean of %d channels", look_box_samples(look));
    if (desc->mask) {
        g_autofree char *name = g_path_get_basename(look->data.mask_with);
        g_string_append_printf(text, ", %s %s", desc->outside_mask ? "outside" : "inside", name);
    }
    g_string_append_printf(text, ", in channels %d to %d", desc->crop.start[2],
                           desc->crop.start[2] + desc->crop.size[2] - 1);
    return g_string_free(text, false);
}

static bool write_map(const struct look *look, const struct moment_desc *desc, const char *path, struct error *err)
{
    struct moment_map map;
    if (!moment_compute(desc, &map, err))
        return false;
    g_autofree float *pixels = map.pixels;
    g_autofree char *history = describe_selection(look, desc);
    if (!fits_write_map(desc->cube, &(struct fits_map){pixels, map.unit, history}, path, err))
        return false;
    log_line("%s: %zu pixels have a value, in %s", history, map.filled, map.unit);
    return true;
}

bool moment_run(const struct options *options, struct error *err)
{
    struct scene scene;
    struct inputs inputs = {0};
    struct moment_desc desc = {.order = options->order};
    bool ok = options_scene(options, &scene, err) && open_inputs(&scene.look, options->output, &inputs, err) &&
              describe(&scene.look, &inputs, &desc, err) && write_map(&scene.look, &desc, options->output, err);
    cube_unref(inputs.smoothed);
    cube_unref(inputs.gaussian);
    cube_unref(inputs.mask);
    cube_unref(inputs.cube);
    return ok;
}

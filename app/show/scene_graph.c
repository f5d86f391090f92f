#include "show/scene_graph.h"

#include "cube/field.h"
#include "cube/smooth.h"
#include "model/scenery/image_file.h"
#include "scene/colormap.h"
#include "scene/look.h"
#include "scene/setting.h"
#include "scene/tone.h"

/* A larger cube is binned to this. */
enum { MOST_CUBE_VOXELS = 1 << 26 };

struct reading {
    char *folder;
    struct progress *progress;
};

static struct lookup *brightness_table(const struct look *look, const struct tone *tone, const struct field *field)
{
    g_autofree float *of_half = g_new(float, DISTRIBUTION_BINS);
    for (int half = 0; half < DISTRIBUTION_BINS; half++) {
        double value = look_sign(look) * encoding_value(field->encoding, half_to_float((uint16_t)half));
        of_half[half] = tone_keeps(tone, value) ? (float)tone_brightness(tone, look->stretch, value) : 0;
    }
    size_t count = field_texels(field);
    float *values = g_new(float, count);
    for (size_t i = 0; i < count; i++)
        values[i] = of_half[field->halves[i]];
    return lookup_create(field->shape, values);
}

static void take_colors(const struct look *look, struct plan_cube *placed)
{
    placed->is_colored_by_depth = look_color(look) == COLOR_VELOCITY;
    for (int i = 0; i < PLAN_CUBE_COLORS; i++) {
        colormap_color(colormap_of_look(look), i / (PLAN_CUBE_COLORS - 1.0), placed->colors[i].at);
        for (int channel = 0; channel < 3; channel++)
            placed->colors[i].at[channel] = srgb_decode(placed->colors[i].at[channel]);
    }
}

static struct transform texel_to_scene(const struct look *look, const struct cube *cube, const struct field *field)
{
    vec3 bin = vec3_of(field->bin[0], field->bin[1], field->bin[2]), first;
    for (int axis = 0; axis < 3; axis++)
        first.at[axis] = field->region.start[axis] + (bin.at[axis] - 1) / 2;
    return transform_compose(look_voxel_to_scene(look, cube), transform_scaling(bin, first));
}

static struct tone tone_of(const struct look *look, const struct distribution *distribution, const double *range)
{
    struct distribution *negated = look->signal == SIGNAL_NEGATIVE ? distribution_negate(distribution) : NULL;
    distribution = negated ? negated : distribution;
    struct tone tone = tone_resolve(look, &(struct tone_data){.raw = distribution, .smoothed = distribution});
    distribution_destroy(negated);
    return range ? (struct tone){-INFINITY, INFINITY, range[0], range[1], .opacity = tone.opacity} : tone;
}

static bool place_cube(const struct look *look, struct cube *cube, const double *range, struct progress *progress,
                       struct plan_cube *placed, struct error *err)
{
    int taps[3];
    look_gaussian_taps(look, taps);
    struct field_desc desc = {.region = look_crop(look, cube), .binning = BINNING_MEAN, .progress = progress};
    if (!region_voxels(&desc.region))
        return error_set(err, "the crop lies outside the cube");
    struct cube *smoothed = cube_smooth_gaussian(cube, taps);
    desc.cube = smoothed;
    field_choose_bins(desc.region.size, MOST_CUBE_VOXELS, desc.bin);
    struct field *field = NULL;
    struct distribution *distribution = NULL;
    bool ok = field_load(&desc, &field, &distribution, err) &&
              (distribution->count || error_set(err, "every voxel is blank"));
    if (ok) {
        struct tone tone = tone_of(look, distribution, range);
        placed->brightness = brightness_table(look, &tone, field);
        placed->voxel_to_scene = texel_to_scene(look, cube, field);
        placed->extinction = tone.opacity * cube->shape[2] / look->depth;
        take_colors(look, placed);
    }
    distribution_destroy(distribution);
    field_unref(field);
    cube_unref(smoothed);
    return ok;
}

static bool read_cube(void *context, const char *name, const double *range, struct plan_cube *placed, struct error *err)
{
    const struct reading *reading = context;
    g_autofree char *source = dataset_resolve_source(name, reading->folder);
    struct dataset *dataset = dataset_read(source, err);
    if (!dataset)
        return false;
    struct scene scene = scene_default();
    patch_apply(&dataset->settings, &scene);
    scene.look.color = look_color(&scene.look) == COLOR_VELOCITY ? COLOR_VELOCITY : COLOR_INTENSITY;
    struct cube *cube = dataset_open(dataset, &(struct dataset_open_desc){.progress = reading->progress}, err);
    bool ok = cube &&
              (place_cube(&scene.look, cube, range, reading->progress, placed, err) || error_prefix(err, "%s", source));
    cube_unref(cube);
    dataset_destroy(dataset);
    return ok;
}

struct plan *scene_graph_plan(const struct dataset *dataset, double detail, struct progress *progress,
                              GPtrArray *faults)
{
    g_autofree char *folder = g_path_get_dirname(dataset->source);
    return plan_read(dataset->graph, &(struct config_file){dataset->source, faults, true},
                     &(struct plan_desc){detail, read_cube, &(struct reading){folder, progress}});
}

struct plan *scene_graph_read(const struct dataset *dataset, double detail, struct progress *progress,
                              struct error *err)
{
    g_autoptr(GPtrArray) faults = g_ptr_array_new_with_free_func(g_free);
    struct plan *plan = scene_graph_plan(dataset, detail, progress, faults);
    if (!config_first_fault(faults, err))
        g_clear_pointer(&plan, plan_destroy);
    return plan;
}

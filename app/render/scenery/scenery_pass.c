#include "render/scenery/scenery_pass.h"

#include "render/scenery/atlas.h"
#include "scene/camera.h"

/* In samples of a cube's plain loop. */
static const double GAS_SAMPLE_WORK = 5, AEROSOL_SAMPLE_WORK = 6, EMPTY_SAMPLE_WORK = 0.15, NODE_WORK = 2;
static const double STAR_TEST_WORK = 0.2 / (GROUP_SIDE * GROUP_SIDE), SPOT_WORK = 30;

/* Narrower spots would twinkle as they move across the pixels. */
static const double LEAST_SPOT_PIXELS = 0.6;

enum { BALL_BYTES = sizeof(float[4]), SPOT_BYTES = 4 * BALL_BYTES };

static char *spot_defines(const struct scenery_atlas *atlas)
{
    GString *defines = g_string_new(NULL);
    atlas_define(atlas, VOLUMES_ALL, defines);
    return g_string_free(defines, false);
}

enum step scenery_pass_compile(const struct scenery_atlas *atlas, struct error *err)
{
    g_autofree char *defines = spot_defines(atlas);
    return atlas->scenery->star_count ? shader_try(atlas->renderer->shaders, "stars.comp", defines, err) : STEP_DONE;
}

static struct node_range nodes_drawn(const struct subject *subject)
{
    const struct hierarchy *hierarchy = &subject->atlas->hierarchy;
    struct node_range leaves = hierarchy->leaves;
    if (subject->desc.look.scenery.volumes == VOLUMES_LARGEST)
        return (struct node_range){leaves.first, MIN(leaves.first + 1, leaves.end)};
    return subject->desc.look.scenery.hierarchy == TOGGLE_ON ? hierarchy->tree : leaves;
}

/* As if the volume were a ball in the middle of the view: the governor needs a smooth guess more than a close one. */
static double volume_work(const struct pass *pass, const struct node *leaf)
{
    const struct scenery_atlas *atlas = pass->subject->atlas;
    const struct scenery_volume *volume = &atlas->scenery->volumes[leaf->volume];
    struct bounds bounds = node_bounds(leaf);
    double side = vec3_length(vec3_sub(bounds.high, bounds.low)) / sqrt(3);
    double distance = vec3_length(vec3_sub(vec3_scale(vec3_add(bounds.low, bounds.high), 0.5), pass->origin));
    double across = side * sight_pixels_per_texel(&pass->sight, 1, fmax(distance - side / 2, 1e-3 * side));
    double chord = 2 / (1.0 / volume->shape[0] + 1.0 / volume->shape[1] + 1.0 / volume->shape[2]);
    double filled = pass->subject->desc.skips ? atlas->pages.fillings[leaf->volume] : 1;
    double sample = volume->medium == MEDIUM_AEROSOL ? AEROSOL_SAMPLE_WORK : GAS_SAMPLE_WORK;
    return fmin(across * across, rectangle_pixels(pass->pixels)) * chord *
           (filled * sample / pass->grade.step + EMPTY_SAMPLE_WORK);
}

static double samples_work(const struct pass *pass)
{
    const struct scenery_atlas *atlas = pass->subject->atlas;
    double per_ray = NODE_WORK * 4 * log2(2.0 + (double)atlas->scenery->volume_count) +
                     STAR_TEST_WORK * (double)atlas->scenery->star_count;
    double work = per_ray * rectangle_pixels(pass->pixels) + SPOT_WORK * (double)atlas->scenery->star_count;
    for (int i = atlas->hierarchy.leaves.first; i < atlas->hierarchy.leaves.end; i++)
        work += volume_work(pass, hierarchy_node(&atlas->hierarchy, i));
    return work;
}

void scenery_pass_aim(struct pass *pass, const struct view *view, struct transform scene_to_room)
{
    struct transform room_to_scene = transform_invert(scene_to_room);
    pass->origin = transform_point(&room_to_scene, view->eye.origin);
    scene_to_room.origin = view->eye.origin;
    pass->sight = sight_of(view, scene_to_room);
    pass->sight.fovea = pass->grade.fovea;
    pass->shown = pass->drawn = (struct bounds){vec3_of(-1e20, -1e20, -1e20), vec3_of(1e20, 1e20, 1e20)};
    pass->pixels = (struct rectangle){0, 0, view->width, view->height};
    pass->plain_samples = samples_work(pass);
}

static void bind_atlas(const struct pass *pass, double step)
{
    const struct subject *subject = pass->subject;
    atlas_bind(subject->atlas,
               &(struct atlas_walk){.origin = pass->origin,
                                    .nodes = nodes_drawn(subject),
                                    .step = step,
                                    .skips = subject->desc.skips,
                                    .occludes = subject->desc.look.scenery.compositing == COMPOSITING_ORDINARY});
    specialise_numbers(&subject->desc.look);
}

bool scenery_pass_find_spots(const struct pass *pass, struct gl_array *spots, struct error *err)
{
    const struct scenery_atlas *atlas = pass->subject->atlas;
    const struct scenery_look *look = &pass->subject->desc.look.scenery;
    size_t count = atlas->scenery->star_count;
    if (!count)
        return true;
    g_autofree char *defines = spot_defines(atlas);
    size_t bytes = count * SPOT_BYTES + (count / STAR_BATCH + 1) * BALL_BYTES;
    if ((spots->bytes < bytes && !gl_array_create(spots, GL_RGBA32F, bytes, err)) ||
        !shader_use(atlas->renderer->shaders, "stars.comp", defines, err))
        return false;
    /* At any grade, or stars would flicker as it changes. */
    bind_atlas(pass, 1);
    double metres_per_unit = vec3_length(pass->sight.volume_to_eye.axis[1]), focus = CAMERA_FOCUS_M / metres_per_unit;
    double pixel_rad = 1 / (focus * sight_pixels_per_texel(&pass->sight, 1, focus) * pass->grade.fovea);
    gl_set_float("least_size", LEAST_SPOT_PIXELS * pixel_rad);
    gl_set_float("parallel_distance", pass->sight.is_parallel ? focus : 0);
    gl_set_vec3("parallel_direction", vec3_normalize(vec3_scale(pass->sight.eye_to_volume.axis[2], -1)));
    gl_set_float("white_magnitude",
                 look->star_magnitude - 5 * log10(atlas->scenery->unit_m / (10 * METRES_PER_PARSEC)));
    glBindTextureUnit(LIST_UNIT, atlas->stars.texture);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, spots->buffer);
    gl_sweep(&(int){0}, (int)count, (int)count);
    return true;
}

void scenery_pass_bind(const struct pass *pass, const struct gl_array *spots)
{
    const struct scenery_atlas *atlas = pass->subject->atlas;
    bind_atlas(pass, pass->grade.step);
    lighting_bind(atlas, pass->origin);
    glBindTextureUnit(LIST_UNIT, spots->texture);
    gl_set_int("star_count", (int)atlas->scenery->star_count);
}

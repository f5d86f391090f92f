#include "render/caster/pass.h"

#include "render/optics.h"
#include "render/scenery/scenery_pass.h"
#include "render/volume/pilot.h"
#include "scene/look.h"

enum { COLORMAP_UNIT = 5, TILES_UNIT = 6 };

/* In stereo, gas fades in between these depths. */
static const double FADE_START_M = 0.1, FADE_END_M = 0.3;

/* Setting up a ray and storing its colour, in samples of the plain loop. */
static const double RAY_WORK = 5;
/* Shells take two samples for each of the gas, and shade the surfaces that they find. */
static const double SHELL_WORK = 3;

/* A pass works in texels counted from the cube's corner, so that all the bricks of a cube share one space. */
static struct transform texel_to_voxel(const struct pass *pass)
{
    const int *bin = pass->bin;
    return transform_scaling(vec3_of(bin[0], bin[1], bin[2]),
                             vec3_of((bin[0] - 1) / 2.0, (bin[1] - 1) / 2.0, (bin[2] - 1) / 2.0));
}

static vec3 texture_origin(const struct pass *pass)
{
    const struct volume *volume = pass->part->volumes[ROLE_FIRST];
    vec3 origin;
    for (int axis = 0; axis < 3; axis++)
        origin.at[axis] = (double)volume->field->region.start[axis] / volume->field->bin[axis] +
                          volume->bricks[pass->brick].stored.start[axis];
    return origin;
}

bool pass_aim(struct pass *pass, const struct view *view, struct transform scene_to_room)
{
    if (pass->subject->atlas) {
        scenery_pass_aim(pass, view, scene_to_room);
        return true;
    }
    const struct look *look = &pass->subject->desc.look;
    const struct cube *cube = subject_cube(pass->subject);
    struct region crop = look_crop(look, cube), drawn = region_overlap(&crop, &pass->voxels);
    if (!region_voxels(&drawn))
        return false;
    for (int axis = 0; axis < 3; axis++)
        pass->bin[axis] = pass->part ? pass->part->volumes[ROLE_FIRST]->field->bin[axis] : 1;
    struct transform voxel_to_room = transform_compose(scene_to_room, look_voxel_to_scene(look, cube));
    pass->sight = sight_of(view, transform_compose(voxel_to_room, texel_to_voxel(pass)));
    pass->sight.fovea = pass->grade.fovea;
    pass->sight.heading = pass->heading;
    pass->shown = region_bounds(&crop, pass->bin);
    pass->drawn = region_bounds(&drawn, pass->bin);
    double overhang = pass->carries ? pass->grade.step : 0;
    vec3 margin = vec3_of(overhang, overhang, overhang);
    pass->pixels = sight_rectangle(
        &pass->sight, &(struct bounds){vec3_sub(pass->drawn.low, margin), vec3_add(pass->drawn.high, margin)});
    /* A reading without interpolation costs about half. */
    double chord = pass->resolves ? 0
                                  : sight_mean_chord(&pass->sight, &pass->drawn, pass->pixels) / pass->grade.step *
                                        (1 - pass->grade.nearest / 2);
    pass->plain_samples = rectangle_pixels(pass->pixels) * chord;
    return rectangle_pixels(pass->pixels) > 0;
}

static struct tiles_desc describe_thresholds(const struct pass *pass)
{
    const struct look *look = &pass->subject->desc.look;
    const struct boxes *boxes = pass->resolves || !pass->part ? NULL : pass->part->boxes;
    return (struct tiles_desc){
        .renderer = pass->subject->renderer,
        .list = boxes ? &boxes->lists[pass->brick] : NULL,
        .sight = &pass->sight,
        .pixels = pass->pixels,
        .drawn = pass->drawn,
        .shown = pass->shown,
        .step = pass->grade.step,
        .stray = specialise_seeks_peaks(look) ? pass->grade.step / 2 : 0,
        .reach = (look_box_samples(look) - 1) / 2.0,
        .plain_samples = pass->plain_samples,
        .recast_share = boxes && pass->part->has_floor ? PILOT_MISSES : 0,
    };
}

static struct tiles_desc describe_mask(const struct pass *pass)
{
    struct tiles_desc desc = describe_thresholds(pass);
    const struct stencil *stencil = pass->resolves || !pass->part ? NULL : pass->part->stencil;
    desc.list = stencil && pass->subject->desc.skips ? &stencil->bricks[pass->brick].list : NULL;
    desc.recast_share = 0;
    return desc;
}

/* Gas that has to be inside the mask lies both in its boxes and in the thresholds', so the cheaper will do. */
static struct tiles_desc describe_gas(const struct pass *pass)
{
    enum masking masking = pass->subject->desc.look.mask;
    struct tiles_desc thresholds = describe_thresholds(pass), mask = describe_mask(pass);
    /* A box filter's march looks for a mean that passes, and must not stop short of the mask's far side. */
    mask.stray += mask.reach;
    bool is_inside = masking == MASK_INSIDE || masking == MASK_SOURCES;
    return is_inside && tiles_work(&mask) < tiles_work(&thresholds) ? mask : thresholds;
}

static double work_of(struct tiles_desc desc)
{
    return fmin(tiles_work(&desc), desc.plain_samples);
}

double pass_work(const struct pass *pass)
{
    const struct look *look = &pass->subject->desc.look;
    return (look->mask == MASK_ONLY ? 0 : work_of(describe_gas(pass))) +
           (look_has_shells(look) ? SHELL_WORK * work_of(describe_mask(pass)) : 0) +
           RAY_WORK * rectangle_pixels(pass->pixels);
}

bool pass_prepare(const struct pass *pass, struct guides *guides, struct error *err)
{
    if (pass->subject->atlas)
        return scenery_pass_find_spots(pass, &guides->spots, err);
    struct tiles_desc gas = describe_gas(pass), shells = describe_mask(pass);
    gas.texture_origin = shells.texture_origin = texture_origin(pass);
    shells.list = look_has_shells(&pass->subject->desc.look) ? shells.list : NULL;
    guides->has_floor = gas.recast_share > 0;
    return tiles_mark(&guides->tiles, &gas, err) && tiles_mark(&guides->shell_tiles, &shells, err);
}

/* A ray's last sample can lie just outside the crop box, so the pass at each of its faces owns what is beyond. */
static void set_owned(const struct pass *pass, const char *low_name, const char *high_name, struct bounds bounds)
{
    for (int axis = 0; axis < 3; axis++) {
        if (bounds.low.at[axis] <= pass->shown.low.at[axis])
            bounds.low.at[axis] = -1e9;
        if (bounds.high.at[axis] >= pass->shown.high.at[axis])
            bounds.high.at[axis] = 1e9;
    }
    gl_set_vec3(low_name, bounds.low);
    gl_set_vec3(high_name, bounds.high);
}

static void bind_textures(const struct pass *pass)
{
    GLuint textures[ROLE_COUNT] = {0}, footprints[ROLE_COUNT] = {0};
    const struct brick *first = &pass->part->volumes[ROLE_FIRST]->bricks[pass->brick];
    for (enum role role = 0; role < ROLE_COUNT; role++) {
        const struct volume *volume = pass->part->volumes[role];
        textures[role] = volume ? volume->bricks[pass->brick].texture : 0;
        footprints[role] = volume ? volume_footprint(volume, &volume->bricks[pass->brick]) : 0;
    }
    textures[ROLE_MASK] = pass->part->stencil ? pass->part->stencil->bricks[pass->brick].texture : 0;
    glBindTextureUnit(STENCIL_UNIT, textures[ROLE_MASK]);
    GLuint nearest = pass->subject->renderer->nearest_sampler;
    GLuint chosen = pass->subject->desc.look.sampling == SAMPLING_NEAREST ? nearest : 0;
    glBindTextures(0, 5,
                   (GLuint[]){textures[ROLE_FIRST], textures[ROLE_FIRST], textures[ROLE_SECOND], textures[ROLE_SECOND],
                              textures[ROLE_MASK]});
    glBindSamplers(0, 5, (GLuint[]){chosen, nearest, chosen, nearest, nearest});
    glBindTextures(
        FOOTPRINT_UNIT, 4,
        (GLuint[]){footprints[ROLE_FIRST], footprints[ROLE_FIRST], footprints[ROLE_SECOND], footprints[ROLE_SECOND]});
    glBindSamplers(FOOTPRINT_UNIT, 4, (GLuint[]){chosen, nearest, chosen, nearest});
    glBindTextureUnit(COLORMAP_UNIT, pass->subject->colormap);

    const int *size = first->stored.size;
    vec3 origin = texture_origin(pass), scale, offset;
    for (int axis = 0; axis < 3; axis++) {
        scale.at[axis] = 1.0 / size[axis];
        offset.at[axis] = (0.5 - origin.at[axis]) / size[axis];
    }
    gl_set_vec3("given_texture_scale", scale);
    gl_set_vec3("given_texture_offset", offset);
}

static void set_places(const struct pass *pass)
{
    const struct cube *cube = subject_cube(pass->subject);
    struct transform to_voxel = texel_to_voxel(pass);
    struct region span = look_span(&pass->subject->desc.look, cube);
    vec3 scale, offset, bin;
    for (int axis = 0; axis < 3; axis++) {
        bool is_flipped = axis == 2 && cube->depth_reversed;
        double per_voxel = (is_flipped ? -1.0 : 1.0) / span.size[axis];
        bin.at[axis] = to_voxel.axis[axis].at[axis];
        scale.at[axis] = bin.at[axis] * per_voxel;
        offset.at[axis] = (to_voxel.origin.at[axis] + 0.5 - span.start[axis]) * per_voxel + is_flipped;
    }
    gl_set_vec3("given_box_scale", scale);
    gl_set_vec3("given_box_offset", offset);
    gl_set_vec3("voxels_per_texel", bin);
    gl_set_float("given_step_length", pass->grade.step);
    set_owned(pass, "brick_low", "brick_high", pass->drawn);
    set_owned(pass, "hole_low", "hole_high", region_bounds(&pass->subject->desc.detail, pass->bin));
    gl_set_int("hole_side", pass->hole_side == HOLE_AFTER ? 1 : -(pass->hole_side == HOLE_BEFORE));
    if (pass->subject->desc.look.slice != SLICE_OFF) {
        struct plane plane = look_slice_plane(&pass->subject->desc.look, cube);
        gl_set_vec4("slice_plane", transform_direction(&to_voxel, plane.normal),
                    plane.offset - vec3_dot(plane.normal, to_voxel.origin));
    }
}

static void set_rays(const struct pass *pass)
{
    const struct sight *sight = &pass->sight;
    optics_set_rays(sight);
    gl_set_vec3("heading", sight->heading);
    gl_set_vec3("given_crop_low", pass->shown.low);
    gl_set_vec3("given_crop_high", pass->shown.high);
    gl_set_vec2("cast_size", sight->width, sight->height);
    gl_set_float("fovea", sight->fovea);
    double paths[2];
    sight_paths(sight, &pass->shown, paths);
    gl_set_float("nearest_beyond", paths[1] - pass->grade.nearest * (paths[1] - paths[0]));
    gl_set_vec2("given_fade_ramp", 1 / (FADE_END_M - FADE_START_M), -FADE_START_M / (FADE_END_M - FADE_START_M));
    struct transform to_room = transform_compose(sight->view.eye, sight->volume_to_eye),
                     from_room = transform_invert(to_room);
    gl_set_mat3("direction_to_room", to_room.axis);
    vec3 transposed[3];
    for (int i = 0; i < 9; i++)
        transposed[i / 3].at[i % 3] = from_room.axis[i % 3].at[i / 3];
    gl_set_mat3("gradient_to_room", transposed);
    gl_set_int("resolves", pass->resolves);
}

bool pass_bind(const struct pass *pass, const struct guides *guides, struct error *err)
{
    /* Rays that skip nothing miss nothing, and the plain caster is faster. */
    struct variant variant = {.grade = pass->grade,
                              .carries = pass->carries,
                              .recasts = guides->has_floor && guides->tiles.is_used,
                              .is_curved = pass->sight.is_curved};
    g_autofree char *defines = specialise_defines(pass->subject, pass->part, &variant);
    if (!shader_use(pass->subject->renderer->shaders, "cast.comp", defines, err))
        return false;
    set_rays(pass);
    if (pass->subject->atlas) {
        scenery_pass_bind(pass, &guides->spots);
        return true;
    }
    specialise_uniforms(pass->subject, pass->part);
    bind_textures(pass);
    set_places(pass);
    const struct stencil *stencil = pass->part->stencil;
    if (stencil)
        stencil_set_source(stencil, content_mask_id(pass->subject->desc.content, stencil->held.labels, pass->source));
    tiles_bind(&guides->tiles, "has_tiles", TILES_UNIT);
    tiles_bind(&guides->shell_tiles, "has_shell_tiles", SHELL_TILES_UNIT);
    return true;
}

void pass_dispatch(struct rectangle pixels)
{
    glUniform4i(gl_uniform("pixels"), pixels.x, pixels.y, pixels.right, pixels.top);
    glDispatchCompute((GLuint)(pixels.right - pixels.x + GROUP_SIDE - 1) / GROUP_SIDE,
                      (GLuint)(pixels.top - pixels.y + GROUP_SIDE - 1) / GROUP_SIDE, 1);
    glBindSamplers(0, FOOTPRINT_UNIT + 4, NULL);
}

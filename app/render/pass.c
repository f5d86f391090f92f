#include "render/pass.h"

#include "cube/tiling.h"
#include "scene/look.h"

enum { GROUP_SIDE = 8, COLORMAP_UNIT = 5 };

/* In stereo, gas fades in between these depths. */
static const double FADE_START_M = 0.1, FADE_END_M = 0.3;

static const struct field *field_of(const struct pass *pass)
{
    return pass->part->volumes[ROLE_FIRST]->field;
}

/* A pass works in texels counted from the cube's corner, so that all the bricks of a cube share one space. */
static struct transform texel_to_voxel(const struct pass *pass)
{
    const int *bin = field_of(pass)->bin;
    return transform_scaling(vec3_of(bin[0], bin[1], bin[2]),
                             vec3_of((bin[0] - 1) / 2.0, (bin[1] - 1) / 2.0, (bin[2] - 1) / 2.0));
}

static struct bounds bounds_of(const struct pass *pass, const struct region *voxels)
{
    struct bounds bounds;
    for (int axis = 0; axis < 3; axis++) {
        double bin = field_of(pass)->bin[axis];
        bounds.low.at[axis] = voxels->start[axis] / bin - 0.5;
        bounds.high.at[axis] = (voxels->start[axis] + voxels->size[axis]) / bin - 0.5;
    }
    return bounds;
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

/* The box's volume over the area that it shows along the middle ray. */
static double mean_chord(const struct pass *pass)
{
    vec3 size = vec3_sub(pass->drawn.high, pass->drawn.low);
    vec3 direction = vec3_normalize(pass->sight.eye_to_volume.axis[2]);
    return 1 / (fabs(direction.x) / size.x + fabs(direction.y) / size.y + fabs(direction.z) / size.z);
}

bool pass_aim(struct pass *pass, const struct view *view, struct transform scene_to_room, const struct region *owned)
{
    const struct look *look = &pass->subject->desc.look;
    const struct cube *cube = subject_cube(pass->subject);
    struct region crop = look_crop(look, cube), drawn = region_overlap(&crop, owned);
    if (!region_voxels(&drawn))
        return false;
    struct transform voxel_to_room = transform_compose(scene_to_room, look_voxel_to_scene(look, cube));
    pass->sight = sight_of(view, transform_compose(voxel_to_room, texel_to_voxel(pass)));
    pass->shown = bounds_of(pass, &crop);
    pass->owned = pass->drawn = bounds_of(pass, &drawn);
    /* A ray's last sample can lie just outside the crop box, and some brick has to own it. */
    for (int axis = 0; axis < 3; axis++) {
        if (drawn.start[axis] == crop.start[axis])
            pass->owned.low.at[axis] = -1e9;
        if (drawn.start[axis] + drawn.size[axis] == crop.start[axis] + crop.size[axis])
            pass->owned.high.at[axis] = 1e9;
    }
    vec3 margin = vec3_of(1, 1, 1);
    struct bounds reached = {vec3_sub(pass->drawn.low, margin), vec3_add(pass->drawn.high, margin)};
    pass->pixels = sight_rectangle(&pass->sight, pass->variant.carries ? &reached : &pass->drawn);
    /* A box fills about two thirds of its rectangle. */
    pass->plain_samples = rectangle_pixels(pass->pixels) * mean_chord(pass) * 2 / 3;
    return rectangle_pixels(pass->pixels) > 0;
}

bool pass_mark_tiles(const struct pass *pass, struct tiles *tiles, struct error *err)
{
    const struct boxes *boxes = pass->resolves ? NULL : pass->part->boxes;
    return tiles_mark(tiles,
                      &(struct tiles_desc){
                          .renderer = pass->subject->renderer,
                          .list = boxes ? &boxes->lists[pass->brick] : NULL,
                          .sight = &pass->sight,
                          .pixels = pass->pixels,
                          .drawn = pass->drawn,
                          .shown = pass->shown,
                          .texture_origin = texture_origin(pass),
                          .reach = specialise_reach(&pass->subject->desc.look),
                          .plain_samples = pass->plain_samples,
                      },
                      err);
}

static void bind_textures(const struct pass *pass)
{
    GLuint textures[ROLE_COUNT] = {0};
    for (enum role role = 0; role < ROLE_COUNT; role++)
        if (pass->part->volumes[role])
            textures[role] = pass->part->volumes[role]->bricks[pass->brick].texture;
    GLuint nearest = pass->subject->renderer->nearest_sampler;
    GLuint chosen = pass->subject->desc.look.sampling == SAMPLING_NEAREST ? nearest : 0;
    glBindTextures(0, 5,
                   (GLuint[]){textures[ROLE_FIRST], textures[ROLE_FIRST], textures[ROLE_SECOND], textures[ROLE_SECOND],
                              textures[ROLE_MASK]});
    glBindSamplers(0, 5, (GLuint[]){chosen, nearest, chosen, nearest, nearest});
    glBindTextureUnit(COLORMAP_UNIT, pass->subject->colormap);

    const int *size = pass->part->volumes[ROLE_FIRST]->bricks[pass->brick].stored.size;
    vec3 origin = texture_origin(pass), scale, offset;
    for (int axis = 0; axis < 3; axis++) {
        scale.at[axis] = 1.0 / size[axis];
        offset.at[axis] = (0.5 - origin.at[axis]) / size[axis];
    }
    gl_set_vec3("texture_scale", scale);
    gl_set_vec3("texture_offset", offset);
}

static void set_places(const struct pass *pass)
{
    const struct cube *cube = subject_cube(pass->subject);
    struct transform to_voxel = texel_to_voxel(pass);
    vec3 scale, offset, bin;
    for (int axis = 0; axis < 3; axis++) {
        bool is_flipped = axis == 2 && cube->depth_reversed;
        double per_voxel = (is_flipped ? -1.0 : 1.0) / cube->shape[axis];
        bin.at[axis] = to_voxel.axis[axis].at[axis];
        scale.at[axis] = bin.at[axis] * per_voxel;
        offset.at[axis] = (to_voxel.origin.at[axis] + 0.5) * per_voxel + is_flipped;
    }
    gl_set_vec3("box_scale", scale);
    gl_set_vec3("box_offset", offset);
    gl_set_vec3("voxels_per_texel", bin);
    gl_set_float("step_length", 1);
    if (pass->subject->desc.look.slice != SLICE_OFF) {
        struct plane plane = look_slice_plane(&pass->subject->desc.look, cube);
        gl_set_vec4("slice_plane", transform_direction(&to_voxel, plane.normal),
                    plane.offset - vec3_dot(plane.normal, to_voxel.origin));
    }
}

static void set_rays(const struct pass *pass)
{
    const struct sight *sight = &pass->sight;
    gl_set_mat3("ray_origins", sight->origins);
    gl_set_mat3("ray_directions", sight->directions);
    gl_set_vec3("crop_low", pass->shown.low);
    gl_set_vec3("crop_high", pass->shown.high);
    gl_set_vec3("brick_low", pass->owned.low);
    gl_set_vec3("brick_high", pass->owned.high);
    gl_set_vec2("fade_ramp", 1 / (FADE_END_M - FADE_START_M), -FADE_START_M / (FADE_END_M - FADE_START_M));
    gl_set_mat3("direction_to_eye", sight->volume_to_eye.axis);
    vec3 transposed[3];
    for (int i = 0; i < 9; i++)
        transposed[i / 3].at[i % 3] = sight->eye_to_volume.axis[i % 3].at[i / 3];
    gl_set_mat3("gradient_to_eye", transposed);
    gl_set_int("resolves", pass->resolves);
}

bool pass_bind(const struct pass *pass, const struct tiles *tiles, struct error *err)
{
    g_autofree char *defines = specialise_defines(pass->subject, pass->part, pass->variant);
    if (!shader_use(pass->subject->renderer->shaders, "cast.comp", defines, err))
        return false;
    specialise_uniforms(pass->subject, pass->part);
    bind_textures(pass);
    set_places(pass);
    set_rays(pass);
    tiles_bind(tiles);
    return true;
}

void pass_dispatch(struct rectangle pixels)
{
    glUniform4i(gl_uniform("pixels"), pixels.x, pixels.y, pixels.right, pixels.top);
    glDispatchCompute((GLuint)(pixels.right - pixels.x + GROUP_SIDE - 1) / GROUP_SIDE,
                      (GLuint)(pixels.top - pixels.y + GROUP_SIDE - 1) / GROUP_SIDE, 1);
    glBindSamplers(0, 5, NULL);
}

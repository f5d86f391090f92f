#include "scene/look.h"

enum color look_color(const struct look *look)
{
    if (look->color != COLOR_AUTO)
        return look->color;
    /* Projections, ratios and slices are looked at for their values; the others for their shape in depth. */
    bool shows_values =
        transfer_has(look->transfer, TRANSFER_PROJECTS) || look->ratio != RATIO_OFF || look->slice != SLICE_OFF;
    return shows_values ? COLOR_INTENSITY : COLOR_VELOCITY;
}

static int taps_of_width(enum smooth_width width, enum smooth smooth)
{
    if (width == WIDTH_AUTO)
        return smooth >= SMOOTH_GAUSS5 ? 5 + 4 * (int)(smooth - SMOOTH_GAUSS5) : 1;
    return 1 + 4 * (int)(width - WIDTH_OFF);
}

bool look_gaussian_taps(const struct look *look, int taps[3])
{
    taps[0] = taps[1] = taps_of_width(look->smooth_sky, look->smooth);
    taps[2] = taps_of_width(look->smooth_spectral, look->smooth);
    return taps[0] > 1 || taps[2] > 1;
}

bool look_smooths_alike(const struct look *a, const struct look *b)
{
    int taps[2][3];
    look_gaussian_taps(a, taps[0]);
    look_gaussian_taps(b, taps[1]);
    return a->signal == b->signal && memcmp(taps[0], taps[1], sizeof taps[0]) == 0;
}

int look_box_samples(const struct look *look)
{
    return look->smooth <= SMOOTH_BOX11 ? 1 + 2 * (int)look->smooth : 1;
}

struct region look_crop(const struct look *look, const struct cube *cube)
{
    struct region region = cube_region(cube);
    for (int axis = 0; axis < 3; axis++) {
        if (isnan(look->crop[axis][0]))
            continue;
        region.start[axis] = (int)fmin(look->crop[axis][0], cube->shape[axis]);
        region.size[axis] = (int)fmin(look->crop[axis][1] + 1, cube->shape[axis]) - region.start[axis];
    }
    return region;
}

struct region look_span(const struct look *look, const struct cube *cube)
{
    struct region crop = look_crop(look, cube);
    return look->focus == TOGGLE_ON && region_voxels(&crop) ? crop : cube_region(cube);
}

struct transform look_voxel_to_scene(const struct look *look, const struct cube *cube)
{
    double pixel = 1 / fmax(cube->shape[0], cube->shape[1] * cube->pixel_aspect);
    double channel = look->depth / cube->shape[2];
    vec3 scale = vec3_of(pixel, pixel * cube->pixel_aspect, cube->depth_reversed ? channel : -channel), origin;
    for (int axis = 0; axis < 3; axis++)
        origin.at[axis] = -scale.at[axis] * (cube->shape[axis] - 1) / 2;
    return transform_scaling(scale, origin);
}

struct plane look_slice_plane(const struct look *look, const struct cube *cube)
{
    if (look->slice == SLICE_CHANNEL) {
        /* A channel map shows one channel, not a blend of two. */
        double channel = fmin(floor(look->slice_position * cube->shape[2]), cube->shape[2] - 1);
        return (struct plane){vec3_of(0, 0, 1), cube->depth_reversed ? cube->shape[2] - 1 - channel : channel};
    }
    double angle = radians(look->slice_angle_deg), tilt = radians(look->slice_tilt_deg);
    struct transform to_scene = look_voxel_to_scene(look, cube);
    vec3 normal = vec3_of(-sin(angle) * cos(tilt), cos(angle) * cos(tilt) * cube->pixel_aspect,
                          sin(tilt) * to_scene.axis[2].z / to_scene.axis[0].x);
    double width = 0, centre = 0;
    for (int axis = 0; axis < 3; axis++) {
        width += fabs(normal.at[axis]) * (cube->shape[axis] - 1);
        centre += normal.at[axis] * (cube->shape[axis] - 1) / 2;
    }
    return (struct plane){normal, centre + (look->slice_position - 0.5) * width};
}

void look_move_slice(struct look *look, const struct cube *cube, vec3 voxel)
{
    double position = (floor(voxel.z + 0.5) + 0.5) / cube->shape[2];
    if (look->slice != SLICE_CHANNEL) {
        look->slice_position = 0;
        struct plane first = look_slice_plane(look, cube);
        look->slice_position = 1;
        position =
            (vec3_dot(first.normal, voxel) - first.offset) / (look_slice_plane(look, cube).offset - first.offset);
    } else if (cube->depth_reversed) {
        position = 1 - position;
    }
    look->slice_position = fmin(fmax(position, 0), 1);
}

double stretch_apply(enum stretch stretch, double u)
{
    switch (stretch) {
    case STRETCH_SQRT:
        return sqrt(u);
    case STRETCH_SQUARE:
        return u * u;
    case STRETCH_LOG:
        return log1p(1000 * u) / log(1001);
    case STRETCH_ASINH:
        return asinh(10 * u) / asinh(10);
    default:
        return u;
    }
}

double stretch_invert(enum stretch stretch, double stretched)
{
    double low = 0, high = 1;
    for (int i = 0; i < 50; i++)
        *(stretch_apply(stretch, (low + high) / 2) < stretched ? &low : &high) = (low + high) / 2;
    return (low + high) / 2;
}

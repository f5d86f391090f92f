#include "render/sight.h"

#include <glib.h>

static vec3 row_of(const struct transform *transform, int row)
{
    return vec3_of(transform->axis[0].at[row], transform->axis[1].at[row], transform->axis[2].at[row]);
}

static double evaluate(struct linear linear, vec3 point)
{
    return vec3_dot(linear.gradient, point) + linear.constant;
}

static struct linear to_pixel(vec3 across, struct linear to_w, double edge, double pixel_size)
{
    return (struct linear){vec3_scale(vec3_sub(across, vec3_scale(to_w.gradient, edge)), 1 / pixel_size),
                           -edge * to_w.constant / pixel_size};
}

struct bounds bounds_of_region(const struct region *voxels, const int bin[3])
{
    struct bounds bounds;
    for (int axis = 0; axis < 3; axis++) {
        bounds.low.at[axis] = (double)voxels->start[axis] / bin[axis] - 0.5;
        bounds.high.at[axis] = (double)(voxels->start[axis] + voxels->size[axis]) / bin[axis] - 0.5;
    }
    return bounds;
}

struct sight sight_of(const struct view *view, struct transform volume_to_room)
{
    struct sight sight = {.is_parallel = view->projection == PROJECTION_PARALLEL,
                          .width = view->width,
                          .height = view->height,
                          .fovea = 1};
    sight.eye_to_volume = transform_compose(transform_invert(volume_to_room), view->eye);
    sight.volume_to_eye = transform_invert(sight.eye_to_volume);
    sight.eye = sight.eye_to_volume.origin;

    const vec3 *axis = sight.eye_to_volume.axis;
    double pixel_width = (view->right - view->left) / view->width,
           pixel_height = (view->top - view->bottom) / view->height;
    sight.origins[2] = sight.eye;
    sight.directions[2] = vec3_scale(axis[2], -1);
    vec3 *varying = sight.is_parallel ? sight.origins : sight.directions;
    varying[0] = vec3_scale(axis[0], pixel_width);
    varying[1] = vec3_scale(axis[1], pixel_height);
    varying[2] = vec3_add(varying[2], transform_direction(&sight.eye_to_volume, vec3_of(view->left, view->bottom, 0)));

    sight.to_w = sight.is_parallel ? (struct linear){.constant = 1}
                                   : (struct linear){.gradient = vec3_scale(row_of(&sight.volume_to_eye, 2), -1)};
    sight.to_x = to_pixel(row_of(&sight.volume_to_eye, 0), sight.to_w, view->left, pixel_width);
    sight.to_y = to_pixel(row_of(&sight.volume_to_eye, 1), sight.to_w, view->bottom, pixel_height);
    return sight;
}

static vec3 corner_from_eye(const struct sight *sight, const struct bounds *bounds, int index)
{
    vec3 corner;
    for (int axis = 0; axis < 3; axis++)
        corner.at[axis] = (index >> axis & 1 ? bounds->high : bounds->low).at[axis] - sight->eye.at[axis];
    return corner;
}

/* As cast_from_view in shaders/fovea.glsl. */
static double foveate(double pixel, int count, double fovea)
{
    double offset = CLAMP(2 * pixel / count - 1, -1, 1);
    return (0.5 + 0.5 * offset / (fovea + (1 - fovea) * fabs(offset))) * count;
}

struct rectangle sight_rectangle(const struct sight *sight, const struct bounds *bounds)
{
    double left = INFINITY, bottom = INFINITY, right = -INFINITY, top = -INFINITY;
    int behind = 0;
    for (int i = 0; i < 8; i++) {
        vec3 corner = corner_from_eye(sight, bounds, i);
        double w = evaluate(sight->to_w, corner);
        if (w < 1e-9) {
            behind++;
            continue;
        }
        double x = foveate(evaluate(sight->to_x, corner) / w, sight->width, sight->fovea);
        double y = foveate(evaluate(sight->to_y, corner) / w, sight->height, sight->fovea);
        left = fmin(left, x);
        right = fmax(right, x);
        bottom = fmin(bottom, y);
        top = fmax(top, y);
    }
    if (behind < 8 && behind > 0)
        return (struct rectangle){0, 0, sight->width, sight->height};
    if (right <= left || top <= bottom)
        return (struct rectangle){0};
    return (struct rectangle){(int)CLAMP(left - 1, 0, sight->width), (int)CLAMP(bottom - 1, 0, sight->height),
                              (int)CLAMP(right + 2, 0, sight->width), (int)CLAMP(top + 2, 0, sight->height)};
}

struct linear sight_path_gradient(const struct sight *sight)
{
    double texels_per_metre = sight->is_parallel ? vec3_length(sight->directions[2]) : 0;
    return (struct linear){.gradient = vec3_scale(row_of(&sight->volume_to_eye, 2), -texels_per_metre)};
}

static vec3 gap_to(const struct bounds *bounds, vec3 point)
{
    vec3 gap;
    for (int axis = 0; axis < 3; axis++)
        gap.at[axis] = fmax(0, fmax(bounds->low.at[axis] - point.at[axis], point.at[axis] - bounds->high.at[axis]));
    return gap;
}

void sight_paths(const struct sight *sight, const struct bounds *bounds, double paths[2])
{
    paths[0] = sight->is_parallel ? INFINITY : vec3_length(gap_to(bounds, sight->eye));
    paths[1] = 0;
    for (int i = 0; i < 8; i++) {
        vec3 corner = corner_from_eye(sight, bounds, i);
        double path = sight->is_parallel ? fmax(0, evaluate(sight_path_gradient(sight), corner)) : vec3_length(corner);
        paths[0] = fmin(paths[0], path);
        paths[1] = fmax(paths[1], path);
    }
}

double sight_pixels_per_texel(const struct sight *sight, int axis, double path)
{
    const vec3 *varying = sight->is_parallel ? sight->origins : sight->directions;
    double pixel_m = vec3_length(transform_direction(&sight->volume_to_eye, varying[1]));
    if (!sight->is_parallel)
        pixel_m *= path / vec3_length(sight->eye_to_volume.axis[2]);
    return vec3_length(sight->volume_to_eye.axis[axis]) / fmax(pixel_m, 1e-12);
}

double sight_order(const struct sight *sight, const struct bounds *bounds)
{
    /* A ray only ever moves away from the eye along each axis. */
    vec3 eye = sight->eye;
    for (int axis = 0; sight->is_parallel && axis < 3; axis++)
        eye.at[axis] = sight->directions[2].at[axis] < 0 ? 1e9 : -1e9;
    vec3 gap = gap_to(bounds, eye);
    return gap.x + gap.y + gap.z;
}

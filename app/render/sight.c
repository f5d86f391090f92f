#include "render/sight.h"

#include <glib.h>

/* A curved view is searched for a box on grids of this many cells along a side. */
enum { SEARCH_CELLS = 32, CHORD_CELLS = 8 };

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

struct sight sight_of(const struct view *view, struct transform volume_to_room)
{
    struct sight sight = {.view = *view,
                          .is_parallel = view->projection == PROJECTION_PARALLEL,
                          .is_curved = view_is_curved(view),
                          .width = view->width,
                          .height = view->height,
                          .fovea = 1};
    struct transform room_to_volume = transform_invert(volume_to_room);
    sight.eye_to_volume = transform_compose(room_to_volume, view->eye);
    sight.volume_to_eye = transform_invert(sight.eye_to_volume);
    sight.eye = sight.eye_to_volume.origin;
    sight.ahead =
        transform_direction(&room_to_volume, sight.is_curved ? vec3_of(0, 0, -1) : vec3_scale(view->eye.axis[2], -1));
    if (sight.is_curved)
        return sight;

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

static struct rectangle rectangle_around(const struct sight *sight, double left, double bottom, double right,
                                         double top)
{
    if (right <= left || top <= bottom)
        return (struct rectangle){0};
    return (struct rectangle){(int)CLAMP(left - 1, 0, sight->width), (int)CLAMP(bottom - 1, 0, sight->height),
                              (int)CLAMP(right + 2, 0, sight->width), (int)CLAMP(top + 2, 0, sight->height)};
}

/* The length inside the bounds of a curved view's ray. (x, y) is from 0 to 1 across the view. */
static double curved_chord(const struct sight *sight, const struct bounds *bounds, double x, double y)
{
    const struct view *view = &sight->view;
    vec3 origin, direction;
    view_curved_ray(
        view, vec3_of(view->left + x * (view->right - view->left), view->bottom + y * (view->top - view->bottom), 0),
        &origin, &direction);
    origin = transform_point(&sight->eye_to_volume, origin);
    direction = vec3_normalize(transform_direction(&sight->eye_to_volume, direction));
    double span[2];
    return bounds_ray_span(bounds, origin, direction, span) ? span[1] - span[0] : 0;
}

/* Bounds that a curved view's ray must meet if any ray within `angle_rad` of it meets the given ones. */
static struct bounds widen(const struct sight *sight, struct bounds bounds, double angle_rad)
{
    const struct curve *curve = &sight->view.curve;
    double offset_m = fabs(curve->eye_offset_m), farthest_m = 0;
    for (int i = 0; i < 8; i++)
        farthest_m = fmax(farthest_m,
                          vec3_length(transform_direction(&sight->volume_to_eye, corner_from_eye(sight, &bounds, i))));
    double margin_m = angle_rad * (farthest_m * (1 + offset_m * curve->convergence) + offset_m);
    for (int axis = 0; axis < 3; axis++) {
        double margin = margin_m * vec3_length(row_of(&sight->eye_to_volume, axis));
        bounds.low.at[axis] -= margin;
        bounds.high.at[axis] += margin;
    }
    return bounds;
}

/* Neither curved map makes an angle larger than its places are apart, so one ray can stand for a whole cell. */
static struct rectangle curved_rectangle(const struct sight *sight, const struct bounds *bounds)
{
    const struct view *view = &sight->view;
    struct bounds wide =
        widen(sight, *bounds, hypot(view->right - view->left, view->top - view->bottom) / SEARCH_CELLS / 2);
    double low[2] = {1, 1}, high[2] = {0, 0};
    for (int cell = 0; cell < SEARCH_CELLS * SEARCH_CELLS; cell++) {
        const int at[] = {cell % SEARCH_CELLS, cell / SEARCH_CELLS};
        if (curved_chord(sight, &wide, (at[0] + 0.5) / SEARCH_CELLS, (at[1] + 0.5) / SEARCH_CELLS) == 0)
            continue;
        for (int axis = 0; axis < 2; axis++) {
            low[axis] = fmin(low[axis], (double)at[axis] / SEARCH_CELLS);
            high[axis] = fmax(high[axis], (at[axis] + 1.0) / SEARCH_CELLS);
        }
    }
    return rectangle_around(
        sight, foveate(low[0], 1, sight->fovea) * sight->width, foveate(low[1], 1, sight->fovea) * sight->height,
        foveate(high[0], 1, sight->fovea) * sight->width, foveate(high[1], 1, sight->fovea) * sight->height);
}

struct rectangle sight_rectangle(const struct sight *sight, const struct bounds *bounds)
{
    if (sight->is_curved)
        return curved_rectangle(sight, bounds);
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
    return rectangle_around(sight, left, bottom, right, top);
}

double sight_mean_chord(const struct sight *sight, const struct bounds *bounds, struct rectangle pixels)
{
    if (!sight->is_curved) {
        /* The box's volume over the area that it shows along the middle ray. It fills about two thirds of its
         * rectangle. */
        vec3 size = vec3_sub(bounds->high, bounds->low), direction = vec3_normalize(sight->ahead);
        return 2.0 / 3 / (fabs(direction.x) / size.x + fabs(direction.y) / size.y + fabs(direction.z) / size.z);
    }
    double sum = 0;
    for (int row = 0; row < CHORD_CELLS; row++)
        for (int column = 0; column < CHORD_CELLS; column++)
            sum += curved_chord(sight, bounds,
                                (pixels.x + (column + 0.5) / CHORD_CELLS * (pixels.right - pixels.x)) / sight->width,
                                (pixels.y + (row + 0.5) / CHORD_CELLS * (pixels.top - pixels.y)) / sight->height);
    return sum / (CHORD_CELLS * CHORD_CELLS);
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

vec3 sight_eye_spread(const struct sight *sight)
{
    vec3 spread;
    for (int axis = 0; axis < 3; axis++)
        spread.at[axis] = fabs(sight->view.curve.eye_offset_m) * vec3_length(row_of(&sight->eye_to_volume, axis));
    return spread;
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
    double ring = vec3_length(sight_eye_spread(sight));
    paths[0] = fmax(0, paths[0] - ring);
    paths[1] += ring;
}

double sight_pixels_per_texel(const struct sight *sight, int axis, double path)
{
    double pixel_m = fabs(sight->view.top - sight->view.bottom) / sight->height;
    if (!sight->is_parallel)
        pixel_m *= path / vec3_length(sight->ahead);
    return vec3_length(sight->volume_to_eye.axis[axis]) / fmax(pixel_m, 1e-12);
}

double sight_order(const struct sight *sight, const struct bounds *bounds)
{
    /* A ray only ever moves away from the eye along each axis. */
    vec3 eye = sight->eye;
    vec3 heading = sight->is_parallel ? sight->directions[2] : sight->heading;
    for (int axis = 0; axis < 3; axis++)
        if (sight->is_parallel || heading.at[axis] != 0)
            eye.at[axis] = heading.at[axis] < 0 ? 1e9 : -1e9;
    vec3 gap = gap_to(bounds, eye);
    return gap.x + gap.y + gap.z;
}

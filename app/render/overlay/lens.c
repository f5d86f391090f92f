#include "render/overlay/lens.h"

enum { CLIP_PLANES = 5 };

static const double NEAREST_M = 0.01;

struct sight lens_of(const struct view *view)
{
    return sight_of(view, transform_identity());
}

/* Before the division by w. */
static struct spot homogeneous(const struct sight *lens, vec3 point)
{
    const struct linear rows[] = {lens->to_x, lens->to_y, lens->to_w};
    vec3 result;
    for (int i = 0; i < 3; i++)
        result.at[i] = vec3_dot(rows[i].gradient, vec3_sub(point, lens->eye)) + rows[i].constant;
    return (struct spot){vec3_of(result.x, result.y, 0), result.z, -transform_point(&lens->volume_to_eye, point).z};
}

static vec3 place_of(const struct sight *lens, vec3 point)
{
    return view_curved_place(&lens->view, transform_point(&lens->volume_to_eye, point));
}

struct spot lens_project(const struct sight *lens, vec3 point)
{
    if (lens->is_curved) {
        const struct view *view = &lens->view;
        vec3 place = place_of(lens, point);
        return (struct spot){vec3_of((place.x - view->left) / (view->right - view->left) * view->width,
                                     (place.y - view->bottom) / (view->top - view->bottom) * view->height, 0),
                             1, place.z};
    }
    struct spot spot = homogeneous(lens, point);
    spot.w = spot.w == 0 ? -1e-9 : spot.w;
    spot.pixel = vec3_scale(spot.pixel, 1 / spot.w);
    return spot;
}

bool lens_shows(const struct sight *lens, vec3 point)
{
    const struct view *view = &lens->view;
    vec3 place = place_of(lens, point);
    return place.x >= view->left && place.x <= view->right && place.y >= view->bottom && place.y <= view->top &&
           (view->projection != PROJECTION_FISHEYE || 2 * hypot(place.x, place.y) <= view->curve.aperture_rad);
}

double lens_angle_rad(const struct sight *lens, vec3 a, vec3 b)
{
    return vec3_angle_rad(vec3_sub(a, lens->eye), vec3_sub(b, lens->eye));
}

/* Positive on the visible side of each plane, and linear along a line in the room. */
static void clearances(const struct sight *lens, vec3 point, double margin, double result[CLIP_PLANES])
{
    struct spot spot = homogeneous(lens, point);
    result[0] = spot.depth_m - NEAREST_M;
    result[1] = spot.pixel.x + margin * spot.w;
    result[2] = spot.pixel.y + margin * spot.w;
    result[3] = (lens->width + margin) * spot.w - spot.pixel.x;
    result[4] = (lens->height + margin) * spot.w - spot.pixel.y;
}

bool lens_clip(const struct sight *lens, vec3 ends[2], double margin)
{
    double first[CLIP_PLANES], last[CLIP_PLANES], from = 0, to = 1;
    clearances(lens, ends[0], margin, first);
    clearances(lens, ends[1], margin, last);
    for (int i = 0; i < CLIP_PLANES; i++) {
        if (first[i] < 0 && last[i] < 0)
            return false;
        if (first[i] < 0)
            from = fmax(from, first[i] / (first[i] - last[i]));
        else if (last[i] < 0)
            to = fmin(to, first[i] / (first[i] - last[i]));
    }
    vec3 start = vec3_between(ends[0], ends[1], from);
    ends[1] = vec3_between(ends[0], ends[1], to);
    ends[0] = start;
    return from < to;
}

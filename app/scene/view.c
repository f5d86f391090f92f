#include "scene/view.h"

#include <string.h>

/* Each round leaves about the eye's offset over the point's distance of the error. */
enum { EYE_ROUNDS = 6 };

static struct view curved_view(enum projection projection, const struct curved_eye *eye, int width, int height)
{
    return (struct view){
        .projection = projection,
        .eye = transform_shift(eye->position),
        .width = width,
        .height = height,
        .curve = {2 * M_PI, vec3_of(0, 1, 0), eye->offset_m, eye->meet_m > 0 ? 1 / eye->meet_m : 0},
    };
}

struct view view_fisheye(const struct fisheye_desc *desc, int width, int height)
{
    struct view view = curved_view(PROJECTION_FISHEYE, &desc->eye, width, height);
    struct transform dome = transform_compose(transform_rotation(0, radians(90 - desc->focus_deg - desc->tilt_deg)),
                                              transform_rotation(2, -radians(desc->front_deg)));
    struct transform room_to_dome = transform_invert(dome);
    view.eye = transform_compose(view.eye, dome);
    view.curve.zenith =
        transform_direction(&room_to_dome, vec3_of(0, cos(radians(desc->focus_deg)), -sin(radians(desc->focus_deg))));
    double aperture = view.curve.aperture_rad = radians(desc->aperture_deg > 0 ? desc->aperture_deg : 180);
    double pixel = aperture * fmax(1.0 / width, (1 - desc->cut_top - desc->cut_bottom) / height);
    double middle = aperture * (desc->cut_bottom - desc->cut_top) / 2;
    view.right = pixel * width / 2;
    view.left = -view.right;
    view.bottom = middle - pixel * height / 2;
    view.top = middle + pixel * height / 2;
    return view;
}

struct view view_equirectangular(const struct curved_eye *eye, int width, int height)
{
    struct view view = curved_view(PROJECTION_EQUIRECTANGULAR, eye, width, height);
    view.left = -M_PI;
    view.right = M_PI;
    view.bottom = -M_PI / 2;
    view.top = M_PI / 2;
    return view;
}

struct view view_part(const struct view *view, int x, int y, int width, int height)
{
    struct view part = *view;
    double across = (view->right - view->left) / view->width, up = (view->top - view->bottom) / view->height;
    part.left = view->left + x * across;
    part.right = view->left + (x + width) * across;
    part.bottom = view->bottom + y * up;
    part.top = view->bottom + (y + height) * up;
    part.width = width;
    part.height = height;
    part.whole.x += x;
    part.whole.y += y;
    if (!view->whole.width) {
        part.whole.width = view->width;
        part.whole.height = view->height;
    }
    memset(part.hidden, 0, sizeof part.hidden);
    return part;
}

struct view view_whole(const struct view *view)
{
    if (!view->whole.width)
        return *view;
    struct view whole = view_part(view, -view->whole.x, -view->whole.y, view->whole.width, view->whole.height);
    memset(&whole.whole, 0, sizeof whole.whole);
    return whole;
}

/* As shaders/pixel_to_ray.glsl. */
void view_curved_ray(const struct view *view, vec3 place, vec3 *origin, vec3 *direction)
{
    double angle = hypot(place.x, place.y), across = angle > 0 ? sin(angle) / angle : 1;
    vec3 toward = view->projection == PROJECTION_FISHEYE
                      ? vec3_of(place.x * across, place.y * across, -cos(angle))
                      : vec3_of(cos(place.y) * sin(place.x), sin(place.y), -cos(place.y) * cos(place.x));
    *origin = vec3_scale(vec3_cross(toward, view->curve.zenith), view->curve.eye_offset_m);
    *direction = vec3_sub(toward, vec3_scale(*origin, view->curve.convergence));
}

/* As shaders/point_to_pixel.glsl. */
vec3 view_curved_place(const struct view *view, vec3 point)
{
    const struct curve *curve = &view->curve;
    vec3 seen = point;
    for (int round = 0; round < EYE_ROUNDS && curve->eye_offset_m != 0; round++) {
        double weight = curve->eye_offset_m * (1 / fmax(vec3_length(seen), 1e-9) - curve->convergence);
        seen = vec3_sub(point, vec3_scale(vec3_cross(seen, curve->zenith), weight));
    }
    if (view->projection == PROJECTION_EQUIRECTANGULAR)
        return vec3_of(atan2(seen.x, -seen.z), atan2(seen.y, hypot(seen.x, seen.z)), vec3_length(seen));
    double across = hypot(seen.x, seen.y), angle = atan2(across, -seen.z);
    return across > 0 ? vec3_of(angle * seen.x / across, angle * seen.y / across, vec3_length(seen))
                      : vec3_of(0, angle, vec3_length(seen));
}

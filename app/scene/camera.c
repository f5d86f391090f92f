#include "scene/camera.h"

#include "scene/setting.h"

#include <glib.h>

struct transform camera_scene_to_room(const struct camera *camera)
{
    double metres_per_unit = CAMERA_FOCUS_M / camera->distance;
    const struct transform steps[] = {
        transform_shift(vec3_scale(vec3_from(camera->target), -1)),
        transform_rotation(1, -radians(camera->azimuth_deg)),
        transform_rotation(0, radians(camera->elevation_deg)),
        transform_rotation(2, radians(camera->roll_deg)),
        transform_scaling(vec3_of(metres_per_unit, metres_per_unit, metres_per_unit), vec3_of(0, 0, -CAMERA_FOCUS_M)),
    };
    struct transform placement = steps[0];
    for (size_t i = 1; i < G_N_ELEMENTS(steps); i++)
        placement = transform_compose(steps[i], placement);
    return placement;
}

/* Both eyes look through one window that stands at the target, so nothing there has any parallax. */
static struct view flat_view(const struct camera *camera, double offset_m, int width, int height)
{
    struct view view = {.projection = camera->projection, .width = width, .height = height};
    view.eye = transform_shift(vec3_of(offset_m, 0, 0));
    double top = tan(radians(camera->fov_deg) / 2), centre = -offset_m / CAMERA_FOCUS_M;
    if (camera->projection == PROJECTION_PARALLEL) {
        view.eye.axis[2].x = -centre;
        top *= CAMERA_FOCUS_M;
        centre = 0;
    }
    view.top = top;
    view.bottom = -top;
    view.left = centre - top * width / height;
    view.right = centre + top * width / height;
    return view;
}

/* A player of 360-degree films puts the picture at infinity, so there the eyes' rays never meet. */
struct view camera_view(const struct scene *scene, int side, int width, int height)
{
    const struct camera *camera = &scene->camera;
    double offset_m = side * scene->stereo_separation * CAMERA_FOCUS_M / 2;
    if (camera->projection == PROJECTION_FISHEYE)
        return view_fisheye(&(struct fisheye_desc){.eye = {.offset_m = offset_m, .meet_m = CAMERA_FOCUS_M},
                                                   .focus_deg = camera->dome_focus_deg},
                            width, height);
    if (camera->projection == PROJECTION_EQUIRECTANGULAR)
        return view_equirectangular(&(struct curved_eye){.offset_m = offset_m}, width, height);
    return flat_view(camera, offset_m, width, height);
}

/* Gestures stop where the setting does, so that whatever `get` gives, `set` accepts. */
static double within_limits(const char *name, double value)
{
    struct error err;
    const struct setting *setting = setting_find(name, &err);
    return CLAMP(value, setting->min, setting->max);
}

void camera_orbit(struct camera *camera, double right, double up)
{
    camera->azimuth_deg = remainder(camera->azimuth_deg - 180 * right, 360);
    camera->elevation_deg = CLAMP(camera->elevation_deg - 180 * up, -90, 90);
}

void camera_pan(struct camera *camera, double right, double up)
{
    double window_m = 2 * tan(radians(camera->fov_deg) / 2) * CAMERA_FOCUS_M;
    struct transform room_to_scene = transform_invert(camera_scene_to_room(camera));
    vec3 shift = transform_direction(&room_to_scene, vec3_of(right * window_m, up * window_m, 0));
    for (int axis = 0; axis < 3; axis++)
        camera->target[axis] = within_limits("camera.target", camera->target[axis] - shift.at[axis]);
}

void camera_zoom(struct camera *camera, double notches)
{
    camera->distance = within_limits("camera.distance", camera->distance * pow(0.9, notches));
}

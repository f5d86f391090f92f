#include "scene/placing.h"

struct transform placing_of(const struct camera *camera)
{
    struct transform placement = camera_scene_to_room(camera);
    for (int axis = 0; axis < 3; axis++)
        placement.origin.at[axis] += camera->offset_m[axis];
    return placement;
}

static double nearest_turn_deg(double angle_rad, double near_deg)
{
    return near_deg + remainder(degrees_of(angle_rad) - near_deg, 360);
}

static void set_turn_and_scale(struct camera *camera, const struct transform *placement)
{
    const vec3 *axis = placement->axis;
    double azimuth_rad = atan2(axis[0].z, axis[2].z);
    /* Roll is whatever the other two leave, so the result is exact at the poles too. */
    vec3 right = transform_direction(placement, vec3_of(cos(azimuth_rad), 0, -sin(azimuth_rad)));
    camera->azimuth_deg = nearest_turn_deg(azimuth_rad, camera->azimuth_deg);
    camera->elevation_deg = degrees_of(atan2(axis[1].z, hypot(axis[0].z, axis[2].z)));
    camera->roll_deg = nearest_turn_deg(atan2(right.y, right.x), 0);
    camera->distance = CAMERA_FOCUS_M / vec3_length(axis[0]);
}

void placing_set(struct camera *camera, const struct transform *placement)
{
    set_turn_and_scale(camera, placement);
    vec3 target = transform_point(placement, vec3_from(camera->target));
    for (int axis = 0; axis < 3; axis++)
        camera->offset_m[axis] = target.at[axis] + (axis == 2 ? CAMERA_FOCUS_M : 0);
}

struct camera placing_camera(const struct camera *camera, const struct transform *placement)
{
    struct camera placed = *camera;
    struct transform room_to_scene = transform_invert(*placement);
    vec3 target = transform_point(&room_to_scene, vec3_of(0, 0, -CAMERA_FOCUS_M));
    set_turn_and_scale(&placed, placement);
    for (int axis = 0; axis < 3; axis++) {
        placed.target[axis] = target.at[axis];
        placed.offset_m[axis] = 0;
    }
    return placed;
}

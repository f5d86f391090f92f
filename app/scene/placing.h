/* Between the camera's settings and any placement of the scene in a headset's room: a turn, a scale and a move. */
#pragma once

#include "scene/camera.h"

/* As camera_scene_to_room, and then moved by the offset. */
struct transform placing_of(const struct camera *camera);
/* Gives the camera this placement. The target stays the point of the scene that it was, so orbits keep their pivot. */
void placing_set(struct camera *camera, const struct transform *placement);
/* The camera that has this placement with no offset, which is what can be drawn. */
struct camera placing_camera(const struct camera *camera, const struct transform *placement);

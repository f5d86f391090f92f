/* The camera's settings are the scene's placement in the room: the viewer stays put, and the scene moves.
 * The target is always CAMERA_FOCUS_M ahead of the room's origin, so coming closer makes the scene larger. */
#pragma once

#include "scene/scene.h"

static const double CAMERA_FOCUS_M = 1.5;

struct transform camera_scene_to_room(const struct camera *camera);

/* One eye's view in a window or an image. `side` is -1 for the left eye, 1 for the right and 0 for between them. */
struct view camera_view(const struct scene *scene, int side, int width, int height);

/* Mouse gestures; distances are in window heights, right and up. */
void camera_orbit(struct camera *camera, double right, double up);
void camera_pan(struct camera *camera, double right, double up);
void camera_zoom(struct camera *camera, double notches);

/* The camera's settings are the scene's placement in the room: the viewer stays put, and the scene moves.
 * The target is always CAMERA_FOCUS_M ahead of the room's origin, so coming closer makes the scene larger. */
#pragma once

#include "scene/scene.h"

static const double CAMERA_FOCUS_M = 1.5;

struct transform camera_scene_to_room(const struct camera *camera);

/* The views of a window or image of this size: one, or left then right. Returns how many. */
int camera_views(const struct scene *scene, int width, int height, struct view views[2]);

/* Mouse gestures; distances are in window heights, right and up. */
void camera_orbit(struct camera *camera, double right, double up);
void camera_pan(struct camera *camera, double right, double up);
void camera_zoom(struct camera *camera, double notches);

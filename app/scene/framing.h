/* How a source is shown: its crop, the cube's depth and the camera. */
#pragma once

#include "cube/cube.h"
#include "scene/setting.h"

/* Whether it is one of those besides the crop that are fitted to a source. */
bool framing_sets(const struct setting *setting);

/* Crops the scene to the bounds and some noise around them. `field_depth` is cube.depth as the whole field has it. */
void framing_crop(struct look *look, const struct cube *cube, const struct region *bounds, double field_depth);
/* Aims the camera at the look's crop, from the side that it is on. `heeds_fov` is for a flat window or image. */
void framing_aim(struct camera *camera, const struct look *look, const struct cube *cube, bool heeds_fov);
/* Moves the camera that a flight starts from just far enough that the goal's target is in view from the first frame. */
void framing_depart(struct camera *camera, const struct camera *goal);

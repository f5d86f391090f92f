/* The 3D cursor, and the box that is dragged out with it. Positions are voxel indices, and may be fractional. */
#pragma once

#include "scene/look.h"

/* The voxel at a position. False where there is no position, or it is outside the cube. */
bool cursor_voxel(const double position[3], const struct cube *cube, int voxel[3]);
/* Stores the point of the region that is nearest to `point`, to a hundredth of a voxel. */
void cursor_put(double position[3], vec3 point, const struct region *region);
void cursor_hide(double position[3]);

/* The voxels between the scene's anchor and its cursor, both included. Empty unless both are in the cube. */
struct region cursor_box(const struct scene *scene, const struct cube *cube);
/* Ends the drag of a box, and crops to it unless it is a mere click. Returns whether it did. */
bool cursor_crop(struct scene *scene, const struct cube *cube);

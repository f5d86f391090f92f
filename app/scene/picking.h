/* What a ray through the picture means for the cursor, the crop box and the slice. A mouse has no depth of its own. */
#pragma once

#include "cube/field.h"
#include "cube/labels.h"
#include "scene/cursor.h"

/* In voxel indices. */
struct pick_ray {
    vec3 origin, direction;
};

/* Puts the cursor where the ray meets the slice, or else on its brightest voxel, or with no field half way through.
 * False if the ray misses the crop box. */
bool picking_cursor(struct scene *scene, const struct cube *cube, const struct field *field, struct pick_ray ray);
/* Puts it half way through the first source that the ray meets within the crop. False if there is none. */
bool picking_masked(struct scene *scene, const struct cube *cube, const struct labels *labels, struct pick_ray ray);
/* Moves it along the slice, or with none across the line of sight. False where that would take it out of the crop. */
bool picking_drag(struct scene *scene, const struct cube *cube, struct pick_ray ray);
/* Begins a box or drags it on. It is drawn across the middle of the crop, and keeps the crop's extent along the axis
 * that is nearest the line of sight. */
void picking_box(struct scene *scene, const struct cube *cube, struct pick_ray ray);
/* Slides the slice to where the ray crosses its axis. Seen along that axis, it goes to `fallback`, from 0 to 1. */
void picking_slice(struct look *look, const struct cube *cube, struct pick_ray ray, double fallback);

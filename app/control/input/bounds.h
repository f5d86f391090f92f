/* Keeps a visitor from losing the cube. */
#pragma once

#include "render/subject.h"

/* Pulls `scene` back into bounds. Where a cue or the operator had gone beyond them, `before` is the limit instead, so
 * that nothing jumps. `subject` is what is on display, and may be NULL. */
void bounds_keep(struct scene *scene, const struct scene *before, const struct subject *subject);
/* The same for a cube that is held in the hands, which may be turned any way up. */
void bounds_keep_held(struct scene *scene, const struct scene *before, const struct subject *subject);
/* The bounds of camera.distance. */
void bounds_of_distance(const struct scene *scene, double *nearest, double *farthest);

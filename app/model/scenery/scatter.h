/* Random places for stars, and for the copies of a volume. */
#pragma once

#include "model/scenery/graph.h"

/* `count` points in a Gaussian cloud about `centre`, from the form's `spread` and `where`. The caller frees them. */
vec3 *scatter_points(struct library *library, struct form *form, vec3 centre, int count, uint64_t seed);

/* Flat screens, in a venue's metres. */
#pragma once

#include "base/error.h"
#include "scene/view.h"

/* Its frame has x along the bottom edge, y up the side, z toward the audience and its origin in the lower left corner.
 * Measured corners are never quite square; x and y keep their angle, so that neighbours still meet. */
struct screen {
    struct transform frame;
    double width_m, height_m;
};

bool screen_from_corners(struct screen *screen, vec3 lower_left, vec3 lower_right, vec3 upper_left, struct error *err);

/* `across` and `up` run from 0 to 1. */
vec3 screen_point(const struct screen *screen, double across, double up);
/* How far in front of the screen's plane a point is. */
double screen_distance_m(const struct screen *screen, vec3 point);

/* The off-axis frustum from an eye through the screen, without a size in pixels. */
struct view screen_view(const struct screen *screen, vec3 eye);

/* The upright rectangle around the screens that face the audience, in the plane of the farthest. */
struct screen screen_front(const struct screen *screens, int count);

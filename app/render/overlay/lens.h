/* From a point in the room to a view's pixel. The overlay knows projections only through this file. */
#pragma once

#include "render/sight.h"

struct spot {
    vec3 pixel;
    double w; /* what the pixel was divided by; it means nothing unless this is positive */
    double depth_m;
};

struct sight lens_of(const struct view *view);
struct spot lens_project(const struct sight *lens, vec3 point);

/* For a curved view: whether the point is in the picture. */
bool lens_shows(const struct sight *lens, vec3 point);
/* For a curved view: the angle between two points, as it sees them. */
double lens_angle_rad(const struct sight *lens, vec3 a, vec3 b);

/* For a flat view. Shortens a line to the part that is ahead of the eye and within `margin` pixels of the picture;
 * false if none is. */
bool lens_clip(const struct sight *lens, vec3 ends[2], double margin);

/* A view as it stands in one volume's own space, whose unit is the texel: pixel to ray, and point to pixel. */
#pragma once

#include "base/rectangle.h"
#include "cube/cube.h"
#include "scene/view.h"

/* dot(gradient, p) + constant, for p relative to the eye. */
struct linear {
    vec3 gradient;
    double constant;
};

struct sight {
    struct view view;
    bool is_parallel, is_curved;
    int width, height;
    double fovea; /* render/grade.h; the maps below are of the view before it is applied */
    vec3 eye;     /* in curved stereo, the middle of the ring on which rays start */
    vec3 heading; /* 1 or -1 on an axis leaves out the rays that run the other way along it */
    vec3 ahead;   /* one metre in the direction that the viewer faces */
    struct transform eye_to_volume, volume_to_eye;
    /* For flat views only. */
    vec3 origins[3], directions[3]; /* columns that map (pixel x, pixel y, 1) */
    struct linear to_x, to_y, to_w; /* a point's pixel is (x / w, y / w) */
};

struct sight sight_of(const struct view *view, struct transform volume_to_room);

/* Holds every pixel whose ray meets the bounds. */
struct rectangle sight_rectangle(const struct sight *sight, const struct bounds *bounds);
/* The length inside the bounds of a ray of this rectangle, on average: an estimate. */
double sight_mean_chord(const struct sight *sight, const struct bounds *bounds, struct rectangle pixels);
/* In curved stereo, how far from `eye` rays may start along each axis; otherwise zero. */
vec3 sight_eye_spread(const struct sight *sight);
/* The least and greatest path from a ray's origin to a point inside the bounds. */
void sight_paths(const struct sight *sight, const struct bounds *bounds, double paths[2]);
/* For parallel rays, the path to a point; otherwise zero. */
struct linear sight_path_gradient(const struct sight *sight);
/* The pixels that one texel along `axis` spans, at that path from the eye. */
double sight_pixels_per_texel(const struct sight *sight, int axis, double path);
/* Bricks of one grid are met in order of this number, unless a face between them is within the eye's spread on
 * an axis that has no heading. */
double sight_order(const struct sight *sight, const struct bounds *bounds);

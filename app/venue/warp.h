/* A warp: for each place in an output, where in its view the light comes from, and what becomes of that light. It is a
 * grid whose outer nodes lie on the output's edges, and is read with bilinear interpolation. */
#pragma once

#include "venue/mesh.h"

/* The projector is to emit gain * light + lift, in shares of its white. */
struct warp_node {
    float at[2]; /* from 0 to 1 */
    float gain;
    float lift; /* where nothing is shown, so far below zero that it stays negative up to the next node */
};

struct warp {
    int size[2];
    double shown_low[2], shown_high[2]; /* the corners of all that it shows */
    struct warp_node nodes[];
};

/* Each is freed with g_free, and is NULL if there is no memory for it. */

/* One that changes nothing, for an output of this many pixels. */
struct warp *warp_create(const int pixels[2], struct error *err);
/* From one of the mesh's spaces to the other. NULL if the mesh folds over itself too often to be one. */
struct warp *warp_of_mesh(const struct warp_mesh *mesh, enum mesh_space from, const int pixels[2], struct error *err);

/* Returns whether anything is shown at the place. */
bool warp_follow(const struct warp *warp, const double from[2], double to[2]);
/* Takes the corners of an area to those of an area that holds all that it shows, which may be nothing: low > high. */
void warp_follow_area(const struct warp *warp, double low[2], double high[2]);

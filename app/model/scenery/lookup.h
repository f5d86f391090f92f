/* Numbers on a grid, for a graph to look up: an image's channel, a cube, a distance field or the knots of a curve. */
#pragma once

#include "model/scenery/batch.h"
#include "model/scenery/share.h"

#include <stdint.h>

enum { DIGEST_BYTES = 32 };

struct surface;

struct lookup {
    int shape[3];
    float *values; /* x fastest; finite */
    struct interval range;
    uint8_t digest[DIGEST_BYTES]; /* of whatever decides the values */
    /* A distance field has its surface in place of values until lookup_prepare, which a cached volume never needs. */
    struct surface *surface;
};

/* Takes over the g_malloc'd values. Tables are shared, and start with one reference. */
struct lookup *lookup_create(const int shape[3], float *values);
/* The signed distance to a surface, which it takes over, at each point of the grid. The surface is in the grid's units.
 */
struct lookup *lookup_of_distances(const int shape[3], struct surface *surface);
struct lookup *lookup_ref(struct lookup *table);
void lookup_unref(struct lookup *table); /* Accepts NULL. */

bool lookup_prepare(struct lookup *table, struct share share, struct error *err);

/* Trilinear, with entry i at coordinate i, and clamped at the edges. */
void lookup_sample(const struct lookup *table, const float *const at[3], float *values);
struct interval lookup_bound(const struct lookup *table, const struct interval box[3]);

/* A curve is a table of (position, value) pairs in rising order, joined by lines and level beyond its ends. */
void curve_sample(const struct lookup *curve, const float *at, float *values);
struct interval curve_bound(const struct lookup *curve, struct interval at);

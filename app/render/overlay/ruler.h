/* A ruler: a coordinate sampled evenly along a line, so that finding ticks in a frame never calls wcslib. */
#pragma once

#include "cube/cube.h"
#include "render/overlay/notation.h"

enum { RULER_INTERVALS = 512, MOST_TICKS = 256 };

struct ruler {
    struct world_axis axis;
    enum notation notation;
    double values[RULER_INTERVALS + 1]; /* NaN off the projection; longitudes run on past 0 and 360 */
};

struct ticks {
    int count;
    struct tick {
        double place; /* 0 to 1 along the ruler */
        double value;
    } at[MOST_TICKS];
};

/* The distance that the values travel, there and back if they turn. */
double ruler_span(const struct ruler *ruler);
/* Wherever the value is a multiple of `step`, in order. */
void ruler_ticks(const struct ruler *ruler, double step, struct ticks *ticks);

/* The rulers of a cube's crop box, each running the way its voxel index does. Zero is a valid start. */
struct rulers {
    struct ruler sky[2][2]; /* along x and y, on the low and the high side of the other */
    struct ruler depth;
    struct ruler colored_depth; /* what the colours span, from near to far */

    struct world *world;
    struct region crop, span;
    int signed_channels;
};

/* Measures again only if the coordinates, the crop or the colours' span have changed. */
void rulers_update(struct rulers *rulers, const struct cube *cube, const struct region *crop, struct region span);
void rulers_clear(struct rulers *rulers);

/* How far a step in pixels from (x, y) goes east and north, in degrees on the sky. */
void ruler_sky_step(const struct world *world, double x, double y, const double step[2], double east_north[2]);

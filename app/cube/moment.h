/* Moment maps. */
#pragma once

#include "cube/cube.h"

enum { MOMENT_UNIT_BYTES = 160 };

struct moment_desc {
    int order;                   /* 0: the sum; 1: the weighted mean velocity; 2: the dispersion about it */
    const struct cube *cube;     /* whose voxels are summed */
    const struct cube *smoothed; /* on the same grid; a voxel counts where this lies within the limits */
    double min, max;             /* the limits, which are kept; infinite for none */
    const struct cube *mask;     /* on the same grid, or NULL */
    bool outside_mask;           /* keep where the mask is not above 0 */
    struct region crop;          /* not empty */
};

struct moment_map {
    float *pixels; /* the cube's whole sky, x fastest; NaN where nothing counts. The caller g_frees it. */
    size_t filled; /* how many are not NaN */
    char unit[MOMENT_UNIT_BYTES];
};

/* Along the axis, values are km/s where the cube has a velocity, else in the file's own unit, else channels.
 * Each voxel is weighted by its channel's width. */
bool moment_compute(const struct moment_desc *desc, struct moment_map *map, struct error *err);

/* The parts of a map, for callers that choose their own voxels. */
struct moment_channel {
    double position, width;
};

/* Velocities count from that of the pixel's first voxel, so that a narrow line far from zero keeps its width. */
struct moment_sums {
    double origin;
    double power[3];
    bool started;
};

struct moment_channel moment_channel(const struct cube *cube, int z);

static inline void moment_add(struct moment_sums *sums, struct moment_channel channel, float value)
{
    if (!sums->started)
        *sums = (struct moment_sums){.origin = channel.position, .started = true};
    double weight = value * channel.width, offset = channel.position - sums->origin;
    sums->power[0] += weight;
    sums->power[1] += weight * offset;
    sums->power[2] += weight * offset * offset;
}

/* NaN where nothing was added. */
float moment_value(const struct moment_sums *sums, int order);
/* The product of `data_unit`, which may be empty, and the axis's unit. */
void moment_name_unit(const struct cube *cube, const char *data_unit, char unit[MOMENT_UNIT_BYTES]);

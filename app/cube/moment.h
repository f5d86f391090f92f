/* Moment maps. */
#pragma once

#include "cube/cube.h"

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
    char unit[160];
};

/* Along the axis, values are km/s where the cube has a velocity, else in the file's own unit, else channels.
 * Each voxel is weighted by its channel's width. */
bool moment_compute(const struct moment_desc *desc, struct moment_map *map, struct error *err);

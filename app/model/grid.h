/* Where a model's voxels lie on the sky and in velocity. */
#pragma once

#include "model/recipe.h"

#include <stddef.h>

struct grid {
    int shape[3];
    double pixel;       /* its side, in the units of a sky_point */
    double channel_kms; /* velocity grows with z */
    double origin[3];   /* the 0-based voxel of the point (0, 0) at the systemic velocity */
};

struct grid grid_make(const struct recipe *recipe, const int shape[3]);

static inline struct sky_point grid_point(const struct grid *grid, int x, int y)
{
    return (struct sky_point){(x - grid->origin[0]) * grid->pixel, (y - grid->origin[1]) * grid->pixel};
}

static inline size_t grid_plane_voxels(const struct grid *grid)
{
    return (size_t)grid->shape[0] * (size_t)grid->shape[1];
}

/* The FITS header that says so, one card to a line. The caller frees it. */
char *grid_header(const struct grid *grid, const struct recipe *recipe, uint64_t seed);

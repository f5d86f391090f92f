/* Where a model's voxels lie on the sky and in velocity. */
#pragma once

#include "cube/cube.h"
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

static inline size_t grid_index(const struct grid *grid, int x, int y, int z)
{
    return (size_t)z * grid_plane_voxels(grid) + (size_t)y * (size_t)grid->shape[0] + (size_t)x;
}

/* Voxels of 0, which the caller g_frees; NULL if there is not enough memory. */
float *grid_allocate(const struct grid *grid, struct error *err);
/* A cube with the grid's coordinates, labelled as a model. It takes over the voxels, even on failure. */
struct cube *grid_cube(const struct grid *grid, const struct recipe *recipe, uint64_t seed, float *voxels,
                       struct error *err);

/* One object as the telescope sees it, without noise, on the part of the field's grid that it reaches. */
#pragma once

#include "cube/cube.h"
#include "model/grid.h"
#include "model/survey/objects.h"

struct stamp {
    const struct object *object;
    uint64_t seed;
    struct region region; /* it may reach beyond the field */
    struct grid grid;     /* of the region */
    float *voxels;        /* the caller g_frees them */
};

/* Fails only for lack of memory. */
bool stamp_observe(struct stamp *stamp, const struct recipe *recipe, const struct grid *field, struct error *err);

/* `at` is a voxel of the field inside the region. */
static inline float stamp_value(const struct stamp *stamp, const int at[3])
{
    return stamp->voxels[grid_index(&stamp->grid, at[0] - stamp->region.start[0], at[1] - stamp->region.start[1],
                                    at[2] - stamp->region.start[2])];
}

/* Cutting a grid into equal boxes that each fit a limit. */
#pragma once

#include "cube/region.h"

struct tiling {
    int shape[3];
    int counts[3];
};

/* As few boxes as will do: with `halo` added on inner faces, none is longer than `side` or larger than `voxels`. */
struct tiling tiling_plan(const int shape[3], int halo, int side, size_t voxels);
struct region tiling_region(const struct tiling *tiling, int index);

static inline int tiling_count(const struct tiling *tiling)
{
    return tiling->counts[0] * tiling->counts[1] * tiling->counts[2];
}

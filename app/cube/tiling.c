#include "cube/tiling.h"

#include <glib.h>

static int padded_side(const struct tiling *tiling, int axis, int halo)
{
    int count = tiling->counts[axis];
    return (tiling->shape[axis] + count - 1) / count + halo * MIN(count - 1, 2);
}

struct tiling tiling_plan(const int shape[3], int halo, int side, size_t voxels)
{
    struct tiling tiling = {{shape[0], shape[1], shape[2]}, {1, 1, 1}};
    for (;;) {
        struct region largest = {0};
        int longest = 2;
        for (int axis = 2; axis >= 0; axis--) {
            largest.size[axis] = padded_side(&tiling, axis, halo);
            longest = largest.size[axis] > largest.size[longest] ? axis : longest;
        }
        /* Boxes that are mostly halo would only multiply the work. */
        if (largest.size[longest] <= side &&
            (region_voxels(&largest) <= voxels || largest.size[longest] <= 4 * halo + 1))
            return tiling;
        tiling.counts[longest]++;
    }
}

struct region tiling_region(const struct tiling *tiling, int index)
{
    struct region region;
    for (int axis = 0; axis < 3; axis++) {
        int64_t place = index % tiling->counts[axis];
        index /= tiling->counts[axis];
        region.start[axis] = (int)(place * tiling->shape[axis] / tiling->counts[axis]);
        region.size[axis] = (int)((place + 1) * tiling->shape[axis] / tiling->counts[axis]) - region.start[axis];
    }
    return region;
}

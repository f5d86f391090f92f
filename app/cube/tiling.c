#include "cube/tiling.h"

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

struct region region_grow(const struct region *region, int margin, const int shape[3])
{
    struct region grown = *region;
    for (int axis = 0; axis < 3; axis++) {
        grown.start[axis] -= margin;
        grown.size[axis] += 2 * margin;
    }
    return region_overlap(&grown, &(struct region){.size = {shape[0], shape[1], shape[2]}});
}

struct region region_overlap(const struct region *a, const struct region *b)
{
    struct region both;
    for (int axis = 0; axis < 3; axis++) {
        both.start[axis] = MAX(a->start[axis], b->start[axis]);
        int end = MIN(a->start[axis] + a->size[axis], b->start[axis] + b->size[axis]);
        both.size[axis] = MAX(0, end - both.start[axis]);
    }
    return both;
}

struct region region_union(const struct region *a, const struct region *b)
{
    if (!region_voxels(a) || !region_voxels(b))
        return region_voxels(a) ? *a : *b;
    struct region both;
    for (int axis = 0; axis < 3; axis++) {
        both.start[axis] = MIN(a->start[axis], b->start[axis]);
        both.size[axis] = MAX(a->start[axis] + a->size[axis], b->start[axis] + b->size[axis]) - both.start[axis];
    }
    return both;
}

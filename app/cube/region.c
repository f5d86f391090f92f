#include "cube/region.h"

#include <glib.h>
#include <string.h>

bool region_equal(const struct region *a, const struct region *b)
{
    return memcmp(a, b, sizeof *a) == 0;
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

vec3 region_middle(const struct region *region)
{
    struct bounds bounds = region_bounds(region, NULL);
    return vec3_between(bounds.low, bounds.high, 0.5);
}

struct bounds region_bounds(const struct region *region, const int bin[3])
{
    struct bounds bounds;
    for (int axis = 0; axis < 3; axis++) {
        double voxels = bin ? bin[axis] : 1;
        bounds.low.at[axis] = region->start[axis] / voxels - 0.5;
        bounds.high.at[axis] = (region->start[axis] + region->size[axis]) / voxels - 0.5;
    }
    return bounds;
}

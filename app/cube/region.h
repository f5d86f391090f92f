/* A box of whole voxels. */
#pragma once

#include "base/vector.h"

#include <stddef.h>

struct region {
    int start[3];
    int size[3];
};

static inline size_t region_voxels(const struct region *region)
{
    return (size_t)region->size[0] * (size_t)region->size[1] * (size_t)region->size[2];
}

bool region_equal(const struct region *a, const struct region *b);
/* The region with a margin, as far as the grid allows. */
struct region region_grow(const struct region *region, int margin, const int shape[3]);
/* What both hold; some size is 0 if that is nothing. */
struct region region_overlap(const struct region *a, const struct region *b);
/* The smallest region that holds both. An empty one adds nothing. */
struct region region_union(const struct region *a, const struct region *b);

/* In voxel indices. */
vec3 region_middle(const struct region *region);
/* Its faces, in texels that each merge `bin` voxels. With no `bin`, in voxel indices. */
struct bounds region_bounds(const struct region *region, const int bin[3]);

/* A bounding volume hierarchy over a scenery's volumes, as a list that a ray walks without a stack. */
#pragma once

#include "model/scenery/scenery.h"
#include "render/sight.h"

#include <glib.h>

/* A ray that meets the box goes on to the next node, and one that misses it to `after`. */
struct node {
    float low[3];
    int32_t after;
    float high[3];
    int32_t volume; /* -1 unless it is a leaf */
};

/* Nodes from `first` up to but not including `end`. */
struct node_range {
    int first, end;
};

struct hierarchy {
    GArray *nodes;
    struct node_range tree;
    struct node_range leaves; /* every volume again, the largest first, with nothing around them */
};

void hierarchy_build(struct hierarchy *hierarchy, const struct scenery *scenery);
void hierarchy_clear(struct hierarchy *hierarchy);

static inline const struct node *hierarchy_node(const struct hierarchy *hierarchy, int index)
{
    return &g_array_index(hierarchy->nodes, struct node, index);
}

struct bounds node_bounds(const struct node *node);

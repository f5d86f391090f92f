/* The cube's box, the crop box and the outline of the slice plane. */
#pragma once

#include "render/overlay/layout.h"

enum { EDGES_PER_AXIS = 4 };

struct edge {
    int axis;
    int sides[3];    /* along each other axis, 0 where the voxel index is low and 1 where it is high */
    vec3 voxels[2];  /* its ends, low index first */
    vec3 ends[2];    /* the same in the room */
    int faces_shown; /* how many of its two faces are turned to the viewer; 1 on the silhouette */
};

struct edge box_edge(const struct layout *layout, const struct region *region, int axis, int index);

void box_draw(const struct layout *layout);

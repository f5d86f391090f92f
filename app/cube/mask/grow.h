/* Growing a source from a seed. */
#pragma once

#include "cube/labels.h"

enum { GROW_MOST_VOXELS = 2000000 };

struct grow_desc {
    const struct cube *cube; /* on the labels' grid; only the parts that the growth reaches are read */
    const struct labels *labels;
    int seed[3];
    double sign, level; /* a voxel passes if its value times the sign is at least the level */
    int64_t id;
};

/* Spans (cube/mask/spans.h) for the voxels that pass and are joined to the seed through faces. Those of other
 * sources are neither taken nor crossed. NULL if the seed does not pass, or if they are too many. */
GArray *grow_spans(const struct grow_desc *desc, struct error *err);

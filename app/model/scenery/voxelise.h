/* Turns a plan into scenery, on all cores. The same plan gives the same bytes on any number of them. */
#pragma once

#include "model/scenery/plan.h"

struct voxelise_desc {
    const struct plan *plan;
    size_t budget_bytes; /* for all the bricks */
    struct progress *progress;
};

/* Each volume comes from the cache if it is there, and otherwise goes into it.
 * The caller owns the result; on failure it is NULL. */
struct scenery *scenery_voxelise(const struct voxelise_desc *desc, struct error *err);
void scenery_destroy(struct scenery *scenery); /* Accepts NULL. */

size_t scenery_bytes(const struct scenery *scenery);

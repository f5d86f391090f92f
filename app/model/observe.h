/* Turns a recipe into voxels. */
#pragma once

#include "base/job.h"
#include "model/grid.h"

struct observation {
    const struct recipe *recipe;
    struct grid grid;
    uint64_t seed;
    float *voxels; /* x fastest; all 0 beforehand */
    struct progress *progress;
};

/* Fails only when it is cancelled. */
bool observe(const struct observation *observation, struct error *err);

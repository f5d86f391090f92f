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

/* Adds lines to every channel of the sky pixel whose first voxel is `pixel`. */
void observe_spectrum(const struct grid *grid, const struct line_set *spectrum, float *pixel);
/* Of a channel's noise. */
uint64_t observe_channel_seed(const struct observation *observation, size_t channel);

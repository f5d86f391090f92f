/* Solid textures, with features one unit across. They are pure functions of the seed and the point. */
#pragma once

#include "model/scenery/batch.h"

#include <stdint.h>

enum noise_kind {
    NOISE_PLAIN,      /* gradient noise, from -1 to 1 */
    NOISE_TURBULENCE, /* its magnitude, from 0 to 1 */
    NOISE_BILLOWS,    /* round lumps, from 0 between them to 1 at their centres */
};

/* Each octave is twice as fine as the one before, and has `gain` times its weight. The weights add up to 1. */
struct noise {
    enum noise_kind kind;
    uint32_t seed;
    int octaves;
    int resolved; /* the octaves after these are too fine for the voxels, and are replaced by their mean */
    float gain;
};

void noise_sample(const struct noise *noise, const float *const at[3], float *values);
struct interval noise_bound(const struct noise *noise);

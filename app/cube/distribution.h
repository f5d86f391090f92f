/* How a cube's values are distributed, to the precision at which they are drawn: one bin for each half float.
 * All values are in the cube's unit, and blanks are left out. */
#pragma once

#include "cube/encoding.h"

#include <stdbool.h>

enum { DISTRIBUTION_BINS = 1 << 16 };

/* Of Gaussian noise: its standard deviation over its median absolute deviation. */
static const double SIGMA_PER_MAD = 1.4826;

struct distribution {
    struct encoding encoding;
    double min, max;      /* exact */
    double median, sigma; /* sigma is 1.4826 times the median absolute deviation */
    bool has_noise;       /* false for masked and noise-free cubes, whose sigma means nothing */
    uint64_t count, blank_count;
    uint64_t below[DISTRIBUTION_BINS + 1]; /* how many voxels lie in lower bins */
    /* Spectra on a sparse grid over the sky, encoded; channel by channel. */
    uint16_t *spectra;
    int spectrum_count, spectrum_length;
};

/* Completes a distribution whose encoding, min, max and spectra are set. `counts` is indexed by half float. */
void distribution_finish(struct distribution *distribution, const uint64_t counts[DISTRIBUTION_BINS]);
/* The distribution of minus each value. The caller owns it. */
struct distribution *distribution_negate(const struct distribution *distribution);
void distribution_destroy(struct distribution *distribution); /* Accepts NULL. */

/* Interpolates between ranks as numpy does. `fraction` runs from 0 to 1. */
double distribution_quantile(const struct distribution *distribution, double fraction);
/* How many voxels are lower than `value`. */
uint64_t distribution_count_below(const struct distribution *distribution, double value);

/* Exact statistics of a cube's voxels, in a few passes and a few megabytes whatever its size. Blanks are left out. */
#pragma once

#include "base/job.h"
#include "cube/cube.h"

/* In the cube's unit; NaN where every voxel is blank. */
struct statistics {
    double min, max, median;
    double sigma; /* 1.4826 times the median absolute deviation */
    uint64_t blank_count;
    int peak[3]; /* the first voxel, counting x fastest, that holds the maximum */
};

bool statistics_measure(const struct cube *cube, struct statistics *statistics, struct error *err);

/* Interpolates between ranks as numpy does. `fraction` runs from 0 to 1. */
bool statistics_quantile(const struct cube *cube, double fraction, double *value, struct error *err);

/* A spectral profile: a cube's own values through one sky pixel, neither smoothed nor rounded. A worker reads it. */
#pragma once

#include "base/job.h"
#include "cube/cube.h"

struct profile {
    struct cube *cube;
    int x, y;
    /* These two may be looked at once it is done. */
    float *values; /* one for each channel, blanks NaN; NULL if they could not be read */
    struct error err;
    struct job *job;
};

/* The pixel must lie inside the cube. */
struct profile *profile_start(struct cube *cube, int x, int y);
bool profile_is_done(const struct profile *profile);
/* Both accept NULL. The last release waits for the worker. */
struct profile *profile_ref(struct profile *profile);
void profile_release(struct profile *profile);

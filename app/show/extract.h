/* More fields from content that is loaded already, read by a worker: a region of a cube that is too large to hold,
 * or another overview of it. */
#pragma once

#include "show/content.h"

struct extract_desc {
    struct content *content;
    bool roles[ROLE_COUNT];
    struct region region; /* at full resolution; empty for an overview */
    bool is_measured;     /* the region's distribution is wanted, as smoothed, and no field */
    /* An overview is smoothed before it is binned, so that it keeps what smoothing brings out. */
    int taps[3];
    enum binning binning;
};

struct extract {
    struct extract_desc desc;
    struct progress progress;
    /* Once it is done. Only an overview and a measured region have distributions. */
    struct field *fields[ROLE_COUNT];
    struct distribution *distributions[ROLE_COUNT];

    struct job *job;
    int holders;
    bool has_failed;
    struct error err;
    GPtrArray *in_use;
};

/* Shares an extract from `in_use`, a list that keeps itself, or starts one. */
struct extract *extract_acquire(GPtrArray *in_use, const struct extract_desc *desc);
/* It never waits: one that is still being read is cancelled, and stays in the list until a sweep. Accepts NULL. */
void extract_release(struct extract *extract);
void extract_sweep(GPtrArray *in_use, bool waits);
bool extract_is_done(const struct extract *extract);

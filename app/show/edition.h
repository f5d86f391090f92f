/* A show read on a worker thread: for opening it, and for noticing that its file has been edited. */
#pragma once

#include "base/file.h"
#include "base/job.h"
#include "show/show.h"

struct edition {
    /* Once it is done: */
    enum { EDITION_UNCHANGED, EDITION_NOT_A_SHOW, EDITION_FAULTY, EDITION_READ } outcome;
    struct show *show;
    struct file_stamp stamp;
    struct error err;

    char *source;
    struct patch overrides;
    bool is_rereading, is_forced;
    struct job *job;
};

/* The source may turn out to be a dataset. `overrides` may be NULL. */
struct edition *edition_open(const char *source, const struct patch *overrides);
/* Reads the show's file again, unless it still has the stamp `known`, which may be NULL. */
struct edition *edition_reread(const struct show *show, const struct file_stamp *known);
void edition_destroy(struct edition *edition); /* Waits for it. Accepts NULL. */

static inline bool edition_is_done(const struct edition *edition)
{
    return job_is_done(edition->job);
}

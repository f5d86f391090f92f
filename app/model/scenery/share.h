/* One task's stretch of a progress bar. */
#pragma once

#include "base/job.h"

struct share {
    struct progress *progress; /* may be NULL */
    double from, to;
};

static inline struct share share_part(struct share share, double from, double to)
{
    double length = share.to - share.from;
    return (struct share){share.progress, share.from + from * length, share.from + to * length};
}

/* As progress_report. */
static inline bool share_report(struct share share, double fraction, struct error *err)
{
    return progress_report(share.progress, share.from + fraction * (share.to - share.from), err);
}

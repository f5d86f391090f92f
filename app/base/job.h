/* Work on other threads. */
#pragma once

#include "base/error.h"

#include <stdatomic.h>
#include <stddef.h>

/* Shared between slow work and whoever waits for it. Functions that take one accept NULL. */
struct progress {
    _Atomic double fraction;
    atomic_bool cancelled;
};

/* Records how far the work is. Once it has been cancelled, fails and says so. */
bool progress_report(struct progress *progress, double fraction, struct error *err);

struct job;
struct job *job_start(void (*work)(void *context), void *context);
bool job_is_done(const struct job *job);
/* Waits for the work, then frees the job. Accepts NULL. */
void job_finish(struct job *job);

/* For work that can fail. job_has_worked waits for it, and gives what the work returned, and its message. */
struct job *job_attempt(bool (*work)(void *context, struct error *err), void *context);
bool job_has_worked(struct job *job, struct error *err);

enum { PARALLEL_MAX_WORKERS = 16 };

/* `worker` is below PARALLEL_MAX_WORKERS, and no two concurrent calls share one: it can index scratch memory. */
typedef bool parallel_work(void *context, size_t item, int worker, struct error *err);

/* Runs items 0 to count - 1 on all cores, started in order. Stops at the first failure or on cancellation. */
bool parallel_for(size_t count, parallel_work *work, void *context, struct progress *progress, struct error *err);

#include "base/job.h"

#include <glib.h>
#include <pthread.h>

struct job {
    void (*work)(void *context);
    bool (*attempt)(void *context, struct error *err); /* in its place */
    void *context;
    bool has_failed;
    struct error err;
    pthread_t thread;
    bool has_thread;
    atomic_bool done;
};

bool progress_report(struct progress *progress, double fraction, struct error *err)
{
    if (!progress)
        return true;
    progress->fraction = fraction;
    return !progress->cancelled || error_set(err, "cancelled");
}

static void *run_job(void *argument)
{
    struct job *job = argument;
    if (job->work)
        job->work(job->context);
    else
        job->has_failed = !job->attempt(job->context, &job->err);
    job->done = true;
    return NULL;
}

static struct job *launch(const struct job *wanted)
{
    struct job *job = g_memdup2(wanted, sizeof *job);
    job->has_thread = pthread_create(&job->thread, NULL, run_job, job) == 0;
    if (!job->has_thread)
        run_job(job);
    return job;
}

struct job *job_start(void (*work)(void *context), void *context)
{
    return launch(&(struct job){.work = work, .context = context});
}

struct job *job_attempt(bool (*work)(void *context, struct error *err), void *context)
{
    return launch(&(struct job){.attempt = work, .context = context});
}

static void join(struct job *job)
{
    if (job->has_thread)
        pthread_join(job->thread, NULL);
    job->has_thread = false;
}

bool job_has_worked(struct job *job, struct error *err)
{
    join(job);
    if (job->has_failed)
        *err = job->err;
    return !job->has_failed;
}

bool job_is_done(const struct job *job)
{
    return job->done;
}

void job_finish(struct job *job)
{
    if (job)
        join(job);
    g_free(job);
}

struct parallel_run {
    size_t count;
    parallel_work *work;
    void *context;
    struct progress *progress;
    struct error *err;
    atomic_size_t next_item;
    atomic_int next_worker;
    atomic_bool failed;
};

static void take_items(void *context)
{
    struct parallel_run *run = context;
    int worker = run->next_worker++;
    struct error err;
    for (size_t item = run->next_item++; item < run->count && !run->failed; item = run->next_item++) {
        bool ok = progress_report(run->progress, (double)item / (double)run->count, &err) &&
                  run->work(run->context, item, worker, &err);
        if (!ok && !atomic_exchange(&run->failed, true))
            *run->err = err;
    }
}

bool parallel_for(size_t count, parallel_work *work, void *context, struct progress *progress, struct error *err)
{
    struct parallel_run run = {.count = count, .work = work, .context = context, .progress = progress, .err = err};
    size_t cores = g_get_num_processors();
    size_t workers = MIN(count, MIN(cores, PARALLEL_MAX_WORKERS));
    struct job *helpers[PARALLEL_MAX_WORKERS] = {0};
    for (size_t i = 1; i < workers; i++)
        helpers[i] = job_start(take_items, &run);
    take_items(&run);
    for (size_t i = 1; i < workers; i++)
        job_finish(helpers[i]);
    return !run.failed;
}

/* For tasks.c, which keeps the queue, and task_load.c, which brings new data on stage. */
#pragma once

#include "control/tasks/screenshot.h"
#include "control/tasks/tasks.h"
#include "show/loading.h"

struct task {
    uint64_t ticket, serial;
    struct patch since; /* what was set after this task was given, and before the next */

    /* A load opens `source`, or gives `setting` its value in `scene`. */
    char *source;
    const struct setting *setting;
    struct scene scene;
    struct loading *loading;
    struct subject *subject;
    bool is_cancelled, is_committed;
    uint64_t frame_before_shown;

    /* A source that turns out to be a show is handed to the player. */
    struct patch overrides;
    struct edition *edition;
    struct show_position position;

    /* A screenshot shows `scene`, or the cue or the source that was on its way. */
    char *path;
    struct content *content, *previous_content;
    bool awaits_cue;
    struct screenshot *screenshot;

    /* An errand is given what a screenshot would show. */
    struct errand errand;
    struct job *job;
};

static inline bool task_holds_picture(const struct task *task)
{
    return task->path || task->errand.work;
}

static inline bool task_is_pending_load(const struct task *task)
{
    return (!task_holds_picture(task) || task->errand.restores) && !task->is_committed && !task->is_cancelled;
}

/* Both are for the first task in the queue. Opening loads a dataset, or hands a show to the player. */
enum step task_advance_load(struct stage *stage, struct task *task, double deadline_s, struct error *err);
enum step task_advance_open(struct stage *stage, struct task *task, double deadline_s, struct error *err);

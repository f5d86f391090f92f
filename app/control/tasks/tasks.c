#include "control/tasks/tasks.h"

#include "base/file.h"
#include "base/text.h"
#include "control/review/review.h"
#include "control/tasks/task.h"

enum { MOST_TASKS = 1000 };

static bool follows_move(const struct stage *stage, const struct task *task)
{
    return stage->player->request.move || review_is_moving(stage->review, task->serial);
}

static struct task *add_task(struct stage *stage, uint64_t ticket, struct error *err)
{
    if (stage->tasks.length >= MOST_TASKS) {
        error_set(err, "%d slow commands are waiting already", MOST_TASKS);
        return NULL;
    }
    struct task *task = g_new0(struct task, 1);
    task->ticket = ticket;
    task->serial = ++stage->last_serial;
    task->scene = stage->scene;
    transitions_land(&stage->transitions, &task->scene.camera);
    g_queue_push_tail(&stage->tasks, task);
    return task;
}

static void remove_first_task(struct stage *stage)
{
    struct task *task = g_queue_pop_head(&stage->tasks);
    job_finish(task->job);
    if (task->errand.destroy)
        task->errand.destroy(task->errand.context);
    subject_release(task->subject);
    loading_destroy(task->loading);
    edition_destroy(task->edition);
    content_unref(task->content);
    content_unref(task->previous_content);
    screenshot_destroy(task->screenshot);
    g_free(task->source);
    g_free(task->path);
    g_free(task);
}

bool tasks_open(struct stage *stage, uint64_t ticket, const char *source, const struct patch *overrides,
                struct error *err)
{
    struct task *task = add_task(stage, ticket, err);
    if (task)
        task->source = g_strdup(source);
    if (task && overrides)
        task->since = task->overrides = *overrides;
    return task != NULL;
}

bool tasks_open_at(struct stage *stage, uint64_t ticket, const char *source, const struct patch *overrides,
                   const struct show_position *position, struct error *err)
{
    if (!tasks_open(stage, ticket, source, overrides, err))
        return false;
    ((struct task *)g_queue_peek_tail(&stage->tasks))->position = *position;
    return true;
}

bool tasks_set(struct stage *stage, uint64_t ticket, const struct setting *setting, const struct scene *target,
               struct error *err)
{
    struct task *task = add_task(stage, ticket, err);
    if (task) {
        task->setting = setting;
        task->scene = *target;
    }
    return task != NULL;
}

/* A show's dissolve is part of its picture. One that `set` started is left out, so that the command shows in full. */
static void aim_screenshot(struct task *task, const struct stage *stage)
{
    double time_s;
    struct content *previous = stage->previous_content ? stage->previous_content : stage->content;
    content_unref(task->content);
    content_unref(task->previous_content);
    task->content = stage->content ? content_ref(stage->content) : NULL;
    task->previous_content = player_playing(stage->player, &time_s) ? content_ref(previous) : NULL;
}

bool tasks_screenshot(struct stage *stage, uint64_t ticket, const char *path, const struct scene *scene,
                      struct error *err)
{
    struct task *task = add_task(stage, ticket, err);
    if (!task)
        return false;
    task->scene = *scene;
    transitions_land(&stage->transitions, &task->scene.camera);
    task->path = file_absolute(path);
    task->awaits_cue = follows_move(stage, task);
    aim_screenshot(task, stage);
    return true;
}

bool tasks_errand(struct stage *stage, uint64_t ticket, const struct errand *errand, struct error *err)
{
    struct task *task = add_task(stage, ticket, err);
    if (!task) {
        errand->destroy(errand->context);
        return false;
    }
    task->errand = *errand;
    task->awaits_cue = follows_move(stage, task);
    aim_screenshot(task, stage);
    return true;
}

void tasks_note_setting(struct stage *stage, const struct setting *setting, const struct scene *target)
{
    struct task *last = g_queue_peek_tail(&stage->tasks);
    if (last)
        patch_take(&last->since, setting, target);
}

static enum step advance_screenshot(struct stage *stage, struct task *task, double deadline_s, struct error *err)
{
    if (!task->screenshot)
        task->screenshot =
            screenshot_start(stage->presenter, &task->scene, task->content, task->previous_content, task->path, err);
    return task->screenshot ? screenshot_advance(task->screenshot, deadline_s, err) : STEP_FAILED;
}

static enum step advance_errand(struct stage *stage, struct task *task, double deadline_s, struct error *err)
{
    if (!task->job) {
        if (!task->content) {
            error_set(err, "nothing is on display yet");
            return STEP_FAILED;
        }
        if (!task->errand.begin(task->errand.context, stage, &task->scene, task->content, err))
            return STEP_FAILED;
        task->job = job_attempt(task->errand.work, task->errand.context);
    }
    if (!job_is_done(task->job))
        return STEP_WAITING;
    if (!job_has_worked(task->job, err))
        return STEP_FAILED;
    return task->errand.restores ? task_advance_load(stage, task, deadline_s, err) : STEP_DONE;
}

static bool has_idle_workers(const struct task *task)
{
    return (!task->loading || loading_is_done(task->loading)) && (!task->edition || edition_is_done(task->edition)) &&
           (!task->job || job_is_done(task->job));
}

static enum step advance_task(struct stage *stage, struct task *task, double deadline_s, struct error *err)
{
    if (task->is_cancelled)
        return has_idle_workers(task) ? STEP_DONE : STEP_WAITING;
    if (task->awaits_cue && !task->screenshot && !task->job) {
        if (follows_move(stage, task))
            return STEP_WAITING;
        if (task_holds_picture(task)) {
            task->scene = stage->scene;
            transitions_land(&stage->transitions, &task->scene.camera);
            aim_screenshot(task, stage);
        }
    }
    task->awaits_cue = false;
    if (task->path)
        return advance_screenshot(stage, task, deadline_s, err);
    if (task->errand.work)
        return advance_errand(stage, task, deadline_s, err);
    return task->source ? task_advance_open(stage, task, deadline_s, err)
                        : task_advance_load(stage, task, deadline_s, err);
}

static json_t *result_of(struct stage *stage, const struct task *task)
{
    if (task->errand.work)
        return task->errand.finish(task->errand.context, stage);
    if (task->setting)
        return setting_json(task->setting, &stage->scene);
    return text_json(task->path ? task->path : stage->scene.look.data.source);
}

/* A key or a button has nobody to reply to. */
static void tell_outcome(struct stage *stage, const struct task *task, const struct error *failure)
{
    g_autofree char *saved = task->path ? g_strconcat("saved ", task->path, NULL) : NULL;
    if (!task->ticket && stage->content && (failure || saved))
        stage_tell(stage, failure ? failure->message : saved);
}

enum step tasks_advance(struct stage *stage, double deadline_s, struct error *err)
{
    struct task *task = g_queue_peek_head(&stage->tasks);
    if (!task)
        return STEP_DONE;
    enum step step = advance_task(stage, task, deadline_s, err);
    if (step == STEP_WORKED || step == STEP_WAITING)
        return step;
    tell_outcome(stage, task, step == STEP_FAILED ? err : NULL);
    if (step == STEP_FAILED)
        server_refuse(stage->server, task->ticket, err->message);
    else if (!task->is_cancelled)
        server_reply(stage->server, task->ticket, result_of(stage, task));
    remove_first_task(stage);
    return step == STEP_FAILED && !stage->content ? STEP_FAILED : STEP_WORKED;
}

bool tasks_are_loading(const struct stage *stage)
{
    for (const GList *link = stage->tasks.head; link; link = link->next)
        if (task_is_pending_load(link->data))
            return true;
    return false;
}

bool tasks_hold_up(const struct stage *stage, uint64_t serial, bool counts_all)
{
    for (const GList *link = stage->tasks.head; link; link = link->next) {
        const struct task *task = link->data;
        if (task->serial < serial && (counts_all || task_is_pending_load(task) || task->awaits_cue))
            return true;
    }
    return false;
}

int tasks_cancel_loads(struct stage *stage, const char *reason)
{
    int count = 0;
    for (GList *link = stage->tasks.head; link; link = link->next) {
        struct task *task = link->data;
        if (!task_is_pending_load(task))
            continue;
        task->is_cancelled = true;
        if (task->loading)
            task->loading->progress.cancelled = true;
        server_refuse(stage->server, task->ticket, reason);
        count++;
    }
    return count;
}

int tasks_cancel(struct stage *stage, const char *reason)
{
    return tasks_cancel_loads(stage, reason) + player_cancel(stage, reason) + review_cancel_moves(stage->review);
}

void tasks_drain(struct stage *stage)
{
    struct error err;
    for (const struct task *task; (task = g_queue_peek_head(&stage->tasks));) {
        if (task->is_committed) {
            server_reply(stage->server, task->ticket, result_of(stage, task));
            remove_first_task(stage);
        } else if (tasks_advance(stage, INFINITY, &err) == STEP_WAITING) {
            g_usleep(1000);
        }
    }
}

#include "control/tasks.h"

#include "base/clock.h"
#include "base/file.h"
#include "base/text.h"
#include "control/ensemble.h"
#include "control/preload.h"
#include "control/review/review.h"
#include "control/screenshot.h"
#include "show/loading.h"

enum { MOST_TASKS = 1000 };
/* For data that is opened by hand in front of an audience. */
static const double DISSOLVE_S = 1.5;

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
    bool has_worked;
    struct error failure;
};

static bool holds_picture(const struct task *task)
{
    return task->path || task->errand.work;
}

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

static void restore(const struct scene *restored, struct scene *scene)
{
    for (const struct setting *setting = settings; setting->name; setting++)
        if (!(setting->flags & SETTING_OF_SITE))
            setting_copy(setting, restored, scene);
}

static void start_load(const struct stage *stage, struct task *task)
{
    struct scene scene = stage->scene;
    if (task->errand.restores)
        restore(task->errand.restores, &scene);
    if (task->setting)
        setting_copy(task->setting, &task->scene, &scene);
    task->loading = loading_start(&(struct loading_desc){&scene, task->source, &task->since, stage->content, true});
}

static void apply_load(const struct task *task, const struct patch *later, struct scene *scene)
{
    const struct loading *loading = task->loading;
    if (task->errand.restores) {
        restore(task->errand.restores, scene);
        patch_apply(later, scene);
    }
    if (loading->dataset)
        dataset_enter(loading->dataset, later, scene);
    scene->look.data = loading->content->key;
    scene->previous_mix = 0;
}

/* The live scene as it is once the first task's load applies. With `commit`, screenshots that are waiting get it too.
 */
static struct scene scene_after_load(struct stage *stage, bool commit)
{
    const struct task *first = g_queue_peek_head(&stage->tasks);
    struct patch later = first->since;
    for (GList *link = stage->tasks.head->next; link; link = link->next) {
        struct task *task = link->data;
        if (commit && holds_picture(task)) {
            apply_load(first, &later, &task->scene);
            content_unref(task->content);
            task->content = content_ref(first->loading->content);
        }
        patch_merge(&later, &task->since);
    }
    /* What has been set since is in the live scene already, perhaps still on its way. */
    for (const struct setting *setting = settings; setting->name; setting++)
        if (patch_has(&later, setting) && stage->content)
            patch_take(&later, setting, &stage->scene);
    struct scene scene = stage->scene;
    apply_load(first, &later, &scene);
    return scene;
}

static void commit_load(struct stage *stage, struct task *task)
{
    player_cancel(stage, "a dataset has taken its place");
    player_leave_script(stage);
    struct scene scene = scene_after_load(stage, true);
    if (stage->player->show) {
        scene.previous = stage->scene.look;
        scene.previous_mix = 1;
        transitions_dissolve(&stage->transitions, &scene, (struct span){clock_now_s(), DISSOLVE_S});
    }
    for (const struct setting *setting = settings; setting->name; setting++)
        if (!setting_equal(setting, &scene, &stage->scene))
            transitions_stop(&stage->transitions, setting);
    stage->scene = scene;
    stage_hold(stage, task->loading->content, stage->content);
    task->is_committed = true;
}

/* The scene changes only once the GPU holds the new data, so that any failure leaves the old picture. */
static enum step advance_load(struct stage *stage, struct task *task, double deadline_s, struct error *err)
{
    const struct presenter *presenter = stage->presenter;
    if (!task->loading)
        start_load(stage, task);
    if (!loading_is_done(task->loading))
        return STEP_WAITING;
    if (!loading_wait(task->loading, err))
        return STEP_FAILED;
    if (!task->subject) {
        struct scene scene = scene_after_load(stage, false);
        struct subject_desc desc = presenter_subject_desc(presenter, &scene, task->loading->content);
        task->subject = subject_create(presenter->renderer, &desc);
    }
    STEP_THROUGH(renderer_work(subject_advance, task->subject, deadline_s, err));
    STEP_THROUGH(ensemble_share(presenter->ensemble, task->subject, err));
    if (!task->is_committed)
        commit_load(stage, task);
    if (!presenter->shown.subject || presenter->shown.subject->desc.content != stage->content)
        task->frame_before_shown = presenter->frame;
    return presenter->frame > task->frame_before_shown ? STEP_DONE : STEP_WAITING;
}

static void hand_over_show(struct stage *stage, struct task *task)
{
    player_move(stage, task->ticket,
                &(struct cue_request){.move = MOVE_OPEN,
                                      .position = task->position,
                                      .is_cut = task->position.cue > 0,
                                      .edition = g_steal_pointer(&task->edition)});
    task->ticket = 0;
    for (GList *link = stage->tasks.head; link; link = link->next)
        ((struct task *)link->data)->awaits_cue = true;
}

static enum step advance_open(struct stage *stage, struct task *task, double deadline_s, struct error *err)
{
    if (!task->edition)
        task->edition = edition_open(task->source, &task->overrides);
    if (!edition_is_done(task->edition))
        return STEP_WAITING;
    if (task->edition->outcome == EDITION_NOT_A_SHOW)
        return advance_load(stage, task, deadline_s, err);
    if (task->edition->outcome == EDITION_FAULTY) {
        *err = task->edition->err;
        return STEP_FAILED;
    }
    hand_over_show(stage, task);
    return STEP_DONE;
}

static enum step advance_screenshot(struct stage *stage, struct task *task, double deadline_s, struct error *err)
{
    if (!task->screenshot)
        task->screenshot =
            screenshot_start(stage->presenter, &task->scene, task->content, task->previous_content, task->path, err);
    return task->screenshot ? screenshot_advance(task->screenshot, deadline_s, err) : STEP_FAILED;
}

static void run_errand(void *context)
{
    struct task *task = context;
    task->has_worked = task->errand.work(task->errand.context, &task->failure);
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
        task->job = job_start(run_errand, task);
    }
    if (!job_is_done(task->job))
        return STEP_WAITING;
    if (!task->has_worked) {
        *err = task->failure;
        return STEP_FAILED;
    }
    return task->errand.restores ? advance_load(stage, task, deadline_s, err) : STEP_DONE;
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
        if (holds_picture(task)) {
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
    return task->source ? advance_open(stage, task, deadline_s, err) : advance_load(stage, task, deadline_s, err);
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

static bool is_pending_load(const struct task *task)
{
    return (!holds_picture(task) || task->errand.restores) && !task->is_committed && !task->is_cancelled;
}

bool tasks_are_loading(const struct stage *stage)
{
    for (const GList *link = stage->tasks.head; link; link = link->next)
        if (is_pending_load(link->data))
            return true;
    return false;
}

bool tasks_hold_up(const struct stage *stage, uint64_t serial, bool counts_all)
{
    for (const GList *link = stage->tasks.head; link; link = link->next) {
        const struct task *task = link->data;
        if (task->serial < serial && (counts_all || is_pending_load(task) || task->awaits_cue))
            return true;
    }
    return false;
}

int tasks_cancel_loads(struct stage *stage, const char *reason)
{
    int count = 0;
    for (GList *link = stage->tasks.head; link; link = link->next) {
        struct task *task = link->data;
        if (!is_pending_load(task))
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

static json_t *loading_json(const char *source, double progress)
{
    return json_pack("{so sf}", "source", text_json(source), "progress", progress);
}

json_t *tasks_loading_json(const struct stage *stage)
{
    const struct task *task = stage->tasks.head ? stage->tasks.head->data : NULL;
    const struct subject *preparing = stage->presenter->preparing.subject;
    const struct extract *overview = preparing ? preparing->whole.extract : NULL;
    if (overview && !extract_is_done(overview))
        return loading_json(stage->scene.look.data.source, overview->progress.fraction);
    const struct player *player = stage->player;
    if (player->request.move) {
        struct destination awaited = player_destination(stage, &player->request);
        struct error err;
        const struct look *look = &awaited.scene.look;
        if (awaited.cue && preload_state(player->preload, look, &err) == STEP_WAITING)
            return loading_json(look->data.source, preload_progress(player->preload, &look->data));
    }
    if (!task || !is_pending_load(task))
        return json_null();
    bool names_file = task->setting && task->setting->type == SETTING_SOURCE;
    const char *source = names_file ? setting_member(task->setting, &task->scene) : stage->scene.look.data.source;
    /* Reading is most of the wait, and the rest is the upload. */
    double progress = task->subject ? 0.95 : task->loading ? 0.9 * task->loading->progress.fraction : 0;
    return loading_json(task->source ? task->source : source, progress);
}

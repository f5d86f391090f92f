/* How a load takes the place of what is on stage. */
#include "base/clock.h"
#include "base/text.h"
#include "control/ensemble/ensemble.h"
#include "control/player/preload.h"
#include "control/tasks/task.h"

/* For data that is opened by hand in front of an audience. */
static const double DISSOLVE_S = 1.5;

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
        if (commit && task_holds_picture(task)) {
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
enum step task_advance_load(struct stage *stage, struct task *task, double deadline_s, struct error *err)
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

enum step task_advance_open(struct stage *stage, struct task *task, double deadline_s, struct error *err)
{
    if (!task->edition)
        task->edition = edition_open(task->source, &task->overrides);
    if (!edition_is_done(task->edition))
        return STEP_WAITING;
    if (task->edition->outcome == EDITION_NOT_A_SHOW)
        return task_advance_load(stage, task, deadline_s, err);
    if (task->edition->outcome == EDITION_FAULTY) {
        *err = task->edition->err;
        return STEP_FAILED;
    }
    hand_over_show(stage, task);
    return STEP_DONE;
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
    if (!task || !task_is_pending_load(task))
        return json_null();
    bool names_file = task->setting && task->setting->type == SETTING_SOURCE;
    const char *source = names_file ? setting_member(task->setting, &task->scene) : stage->scene.look.data.source;
    /* Reading is most of the wait, and the rest is the upload. */
    double progress = task->subject ? 0.95 : task->loading ? 0.9 * task->loading->progress.fraction : 0;
    return loading_json(task->source ? task->source : source, progress);
}

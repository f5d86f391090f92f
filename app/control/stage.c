#include "control/stage.h"

#include "base/clock.h"
#include "base/log.h"
#include "base/text.h"
#include "control/editor/editor.h"
#include "control/player/player.h"
#include "control/reports/preview.h"
#include "control/reports/reading.h"
#include "control/reports/watch.h"
#include "control/review/review.h"
#include "control/tasks/browse.h"
#include "control/tasks/tasks.h"
#include "control/venue_watch.h"
#include "control/wearer/wearer.h"
#include "scene/framing.h"

static const double WORST_TURN_MEMORY_S = 2;

struct stage *stage_create(struct server *server, struct presenter *presenter, GPtrArray *folders)
{
    struct stage *stage = g_new0(struct stage, 1);
    stage->scene = scene_default();
    stage->listings = g_ptr_array_new();
    stage->folders = folders;
    stage->server = server;
    stage->presenter = presenter;
    presenter->wearer = wearer_create(stage);
    stage->watch = watch_create();
    stage->venue_watch = venue_watch_create(display_venue(presenter->display));
    stage->reading = reading_create();
    stage->editor = editor_create();
    stage->player = player_create(stage);
    stage->review = review_create(stage);
    return stage;
}

void stage_destroy(struct stage *stage)
{
    tasks_cancel(stage, "the renderer is quitting");
    tasks_drain(stage);
    review_destroy(stage);
    editor_destroy(stage->editor);
    preview_abandon(stage);
    player_destroy(stage);
    browse_finish(stage, true);
    g_clear_pointer(&stage->presenter->wearer, wearer_destroy);
    g_ptr_array_unref(stage->listings);
    watch_destroy(stage->watch);
    venue_watch_destroy(stage->venue_watch);
    reading_destroy(stage);
    content_unref(stage->content);
    content_unref(stage->previous_content);
    g_free(stage);
}

void stage_hold(struct stage *stage, struct content *content, struct content *previous)
{
    struct content *held[] = {stage->content, stage->previous_content};
    stage->content = content_ref(content);
    stage->previous_content = previous && previous != content ? content_ref(previous) : NULL;
    content_unref(held[0]);
    content_unref(held[1]);
}

void stage_set(struct stage *stage, const struct setting *setting, const struct scene *target, double duration_s)
{
    if (!(setting->flags & SETTING_OF_SITE))
        player_leave_script(stage);
    transitions_start(&stage->transitions, &stage->scene, setting, target, (struct span){clock_now_s(), duration_s});
    tasks_note_setting(stage, setting, target);
}

void stage_edit(struct stage *stage, const struct scene *target)
{
    for (const struct setting *setting = settings; setting->name; setting++)
        if (!setting_equal(setting, &stage->scene, target))
            stage_set(stage, setting, target, 0);
}

void stage_fly(struct stage *stage, const struct scene *goal, double duration_s)
{
    player_leave_script(stage);
    transitions_fly(&stage->transitions, &stage->scene, goal, (struct span){clock_now_s(), duration_s});
}

struct scene stage_fresh_scene(const struct stage *stage)
{
    struct scene fresh = scene_default();
    const struct show *show = stage->player->show;
    if (show)
        fresh = show_fresh_scene(stage->content->layers[ROLE_FIRST]->dataset, &show->settings);
    else if (stage->content)
        patch_apply(&stage->content->layers[ROLE_FIRST]->dataset->settings, &fresh);
    const struct venue *venue = display_venue(stage->presenter->display);
    if (venue)
        patch_apply(&venue->settings, &fresh);
    return fresh;
}

void stage_aim_at_crop(const struct stage *stage, struct scene *scene)
{
    const struct presenter *presenter = stage->presenter;
    framing_aim(&scene->camera, &scene->look, stage->content->layers[ROLE_FIRST]->cube,
                !presenter->is_in_headset && !display_venue(presenter->display));
}

void stage_tell(struct stage *stage, const char *message)
{
    log_line("%s", message);
    wearer_hear(stage->presenter->wearer, message);
    server_broadcast(stage->server, "message", text_json(message));
}

/* A fault that comes back every frame is told once. */
static void tell_failure(struct stage *stage, const struct error *err)
{
    if (strcmp(stage->last_failure.message, err->message) != 0)
        stage_tell(stage, err->message);
    stage->last_failure = *err;
}

static enum step prepare_look(struct stage *stage, double deadline_s)
{
    struct error err;
    const struct looks *shown = &stage->presenter->shown;
    if (stage->previous_content &&
        (stage->scene.previous_mix == 0 || !data_key_equal(&stage->previous_content->key, &stage->scene.previous.data)))
        stage_hold(stage, stage->content, NULL);
    enum step step =
        presenter_prepare(stage->presenter, &stage->scene, stage->content, stage->previous_content, deadline_s, &err);
    if (step == STEP_FAILED) {
        tell_failure(stage, &err);
        /* The settings go back to what is on display, so that they never claim otherwise. */
        if (shown->subject && shown->subject->desc.content == stage->content) {
            struct scene kept = stage->scene;
            kept.look = shown->subject->asked;
            stage_edit(stage, &kept);
        }
        stage->scene.previous_mix = 0;
    }
    /* A dissolve starts when both of its looks can be drawn. */
    if (stage->scene.previous_mix > 0 && !shown->previous)
        stage->transitions.dissolve.start_s = clock_now_s();
    return step;
}

/* Slow work gets a share of each frame, and more while the picture is still. */
static double work_deadline_s(const struct presenter *presenter)
{
    double frame_s = fmax(presenter->period_s, presenter->governor.frame_s);
    return clock_now_s() +
           (presenter->is_idle && !presenter->is_in_headset ? fmin(presenter->period_s / 2, 0.03) : 0.2 * frame_s);
}

static void note_turn(struct stage *stage, double start_s)
{
    double now_s = clock_now_s();
    if (now_s - start_s >= stage->worst_turn_s || now_s - stage->worst_turn_at_s > WORST_TURN_MEMORY_S) {
        stage->worst_turn_s = now_s - start_s;
        stage->worst_turn_at_s = now_s;
    }
}

bool stage_run_frame(struct stage *stage, double *wait_s, struct error *err)
{
    static const double INPUT_POLL_S = 0.008, WORKER_POLL_S = 0.002;
    double start_s = clock_now_s();
    transitions_advance(&stage->transitions, &stage->scene, start_s);
    venue_watch_advance(stage->venue_watch, stage->presenter->display, stage);
    double deadline_s = work_deadline_s(stage->presenter);
    enum step task = tasks_advance(stage, deadline_s, err);
    enum step cue = task == STEP_FAILED ? task : player_advance(stage, deadline_s, err);
    if (cue == STEP_FAILED)
        return false;
    task = task == STEP_WORKED || cue == STEP_DONE ? task : cue;
    enum step review = review_advance(stage, deadline_s);
    task = task == STEP_WORKED || review == STEP_DONE ? task : review;
    enum step look = stage->content ? prepare_look(stage, deadline_s) : STEP_DONE;
    struct error failure;
    if (look == STEP_DONE && task != STEP_WORKED &&
        (look = presenter_refine(stage->presenter, &stage->scene, deadline_s, &failure)) == STEP_FAILED)
        tell_failure(stage, &failure);
    reading_advance(stage);
    uint64_t frame = stage->presenter->frame;
    editor_advance(stage);
    if (!presenter_frame(stage->presenter, &stage->scene, &failure))
        tell_failure(stage, &failure);
    if (stage->presenter->frame != frame)
        review_note_frame(stage);
    preview_advance(stage);
    browse_finish(stage, false);
    watch_publish(stage);
    note_turn(stage, start_s);

    *wait_s = fmin(presenter_wait_s(stage->presenter, &stage->scene), INPUT_POLL_S);
    if (task == STEP_WAITING || look == STEP_WAITING)
        *wait_s = fmin(*wait_s, WORKER_POLL_S);
    if (task == STEP_WORKED || look == STEP_WORKED)
        *wait_s = 0;
    return true;
}

#include "control/player/player.h"

#include "base/clock.h"
#include "control/player/narration.h"
#include "control/player/preload.h"
#include "control/player/show_watch.h"
#include "control/tasks/tasks.h"

/* For what a transition leaves unfinished when a hand interrupts it. */
static const double RECOVERY_S = 0.6;

struct player *player_create(const struct stage *stage)
{
    struct player *player = g_new0(struct player, 1);
    player->replies = player_replies_create();
    player->preload = preload_create(stage);
    player->narration = narration_create();
    return player;
}

void player_destroy(struct stage *stage)
{
    struct player *player = stage->player;
    player_cancel(stage, "the renderer is quitting");
    player_send_replies(stage, true);
    g_array_unref(player->replies);
    preload_destroy(player->preload);
    narration_destroy(player->narration);
    show_watch_destroy(player->watch);
    cue_destroy(player->own_safe);
    show_unref(player->show);
    g_free(player);
}

const struct cue *player_playing(const struct player *player, double *time_s)
{
    const struct show_position *position = &player->position;
    *time_s = position->is_safe ? player->safe_time_s : position->time_s;
    if (position->is_safe)
        return player->show ? player->show->safe : player->own_safe;
    return player->show && !position->is_off_script ? show_cue(player->show, position->cue) : NULL;
}

bool player_is_settled(const struct player *player)
{
    double time_s;
    return !player_playing(player, &time_s) || time_s - player->departed_s >= player->departure.duration_s;
}

struct scene player_site(const struct stage *stage, int data_revision)
{
    struct scene site = stage->scene;
    site.look.data.revision = data_revision;
    return site;
}

void player_set_scene(struct stage *stage)
{
    const struct player *player = stage->player;
    double time_s;
    const struct cue *cue = player_playing(player, &time_s);
    if (!cue)
        return;
    struct scene site = player_site(stage, player->data_revision), goal = timeline_cue_scene(cue, time_s, &site);
    struct scene scene = departure_blend(&player->departure, &goal, time_s - player->departed_s);
    struct content *content = preload_find(player->preload, &scene.look.data);
    struct content *previous = scene.previous_mix > 0 ? preload_find(player->preload, &scene.previous.data) : NULL;
    if (!content)
        return;
    stage->scene = scene;
    stage->scene.previous_mix = previous ? scene.previous_mix : 0;
    stage_hold(stage, content, previous);
}

void player_leave_script(struct stage *stage)
{
    struct player *player = stage->player;
    double time_s;
    const struct cue *cue = player_playing(player, &time_s);
    if (!cue)
        return;
    struct span span = {clock_now_s(), RECOVERY_S};
    transitions_dissolve(&stage->transitions, &stage->scene, span);
    if (!player_is_settled(player)) {
        struct error err;
        struct scene goal = timeline_cue_scene(cue, time_s, &stage->scene);
        transitions_start(&stage->transitions, &stage->scene, setting_find("brightness", &err), &goal, span);
    }
    player->position.is_off_script = player->show != NULL;
    player->position.is_safe = false;
    if (player->request.move == MOVE_FOLLOW)
        player_cancel(stage, "the picture has been changed by hand");
}

void player_end(struct stage *stage)
{
    struct player *player = stage->player;
    player_cancel(stage, "the show has ended");
    player_leave_script(stage);
    g_clear_pointer(&player->show, show_unref);
    g_clear_pointer(&player->watch, show_watch_destroy);
    player->position = (struct show_position){0};
    player->last_move = MOVE_NONE;
}

static void tick(struct stage *stage)
{
    struct player *player = stage->player;
    struct show_position *position = &player->position;
    double now_s = clock_now_s(), step_s = now_s - player->ticked_s, time_s;
    player->ticked_s = now_s;
    position->elapsed_s += player->show ? step_s : 0;
    if (position->is_safe) {
        player->safe_time_s += step_s;
    } else if (!player_playing(player, &time_s)) {
        /* A caption speaks of the script's picture, not of the operator's. */
        stage->scene.caption_opacity = fmax(0, stage->scene.caption_opacity - step_s / RECOVERY_S);
        if (stage->scene.caption_opacity == 0)
            *stage->scene.caption = '\0';
    } else if (!position->is_paused) {
        position->time_s = narration_step_clock(player->narration, position->time_s, step_s);
    }
}

static void follow_on(struct stage *stage)
{
    const struct player *player = stage->player;
    const struct show_position *position = &player->position;
    if (!player->show || position->is_off_script || position->is_paused || player->cannot_follow ||
        player->request.move || tasks_are_loading(stage))
        return;
    const struct cue *cue = show_cue(player->show, position->cue);
    if (cue->follows && position->time_s >= cue->duration_s &&
        player_destination(stage, &(struct cue_request){.move = MOVE_FOLLOW}).cue)
        player_move(stage, 0, &(struct cue_request){.move = MOVE_FOLLOW});
}

static void want_destination(struct preload *preload, const struct destination *destination)
{
    if (!destination->cue)
        return;
    struct scene scene = destination->scene;
    preload_want(preload, &scene);
    scene.look = scene.previous;
    if (scene.previous_mix > 0)
        preload_want(preload, &scene);
}

static void want_cue(const struct stage *stage, const struct cue *cue)
{
    struct scene site = player_site(stage, stage->player->data_revision), scene = timeline_cue_scene(cue, 0, &site);
    preload_want(stage->player->preload, &scene);
}

static bool has_spare_memory(const struct stage *stage)
{
    return (double)preload_wanted_bytes(stage->player->preload) < stage->scene.look.data.memory_mb * 0x1p20 / 2;
}

/* The first cue after the standby that needs other data, so that a short cue leaves time for a long load. */
static void want_next_data(const struct stage *stage, const struct destination *standby)
{
    for (int number = standby->position.cue + 1; number <= show_cue_count(standby->show); number++) {
        const struct cue *cue = show_cue(standby->show, number);
        if (!data_key_equal(&cue_start(cue)->look.data, &cue_start(standby->cue)->look.data)) {
            want_cue(stage, cue);
            return;
        }
    }
}

static void name_wants(const struct stage *stage)
{
    const struct player *player = stage->player;
    if (player->request.move) {
        struct destination awaited = player_destination(stage, &player->request);
        want_destination(player->preload, &awaited);
    }
    if (!player->show)
        return;
    want_cue(stage, show_cue(player->show, player->position.cue));
    struct destination standby = player_destination(stage, &(struct cue_request){.move = MOVE_GO});
    want_destination(player->preload, &standby);
    want_cue(stage, player->show->safe);
    if (standby.cue && has_spare_memory(stage))
        want_next_data(stage, &standby);
    if (player->position.cue > 1 && has_spare_memory(stage))
        want_cue(stage, show_cue(player->show, player->position.cue - 1));
}

static enum step preload(struct stage *stage, double deadline_s)
{
    struct error err;
    name_wants(stage);
    enum step step = preload_advance(stage->player->preload, deadline_s, &err);
    /* A move that fails tells of it itself. */
    if (step == STEP_FAILED && !stage->player->request.move) {
        error_prefix(&err, "a cue ahead cannot be shown");
        stage_tell(stage, err.message);
    }
    return step == STEP_FAILED ? STEP_WORKED : step;
}

enum step player_advance(struct stage *stage, double deadline_s, struct error *err)
{
    struct player *player = stage->player;
    tick(stage);
    player_set_scene(stage);
    if (!player->show && player->position.is_safe && player_is_settled(player))
        player_leave_script(stage);
    if (player->watch)
        show_watch_advance(player->watch, stage);
    follow_on(stage);
    enum step step = preload(stage, deadline_s);
    if (!player_serve_move(stage, err)) {
        if (!stage->content)
            return STEP_FAILED;
        stage_tell(stage, err->message);
    }
    narration_advance(player->narration, stage);
    player_send_replies(stage, false);
    return step == STEP_DONE && player->request.move ? STEP_WAITING : step;
}

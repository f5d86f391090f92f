#include "control/exhibit/unattended.h"

#include "base/clock.h"
#include "control/input/access.h"
#include "control/tasks/tasks.h"

static const double RETURN_S = 2.5;
/* Slow enough for an audience, and reached gently. */
static const double TURN_DEG_PER_S = 4, SPIN_UP_S = 2;
/* The least time that a cue which waits for GO is held, and the time between attempts to leave it. */
static const double HOLD_S = 10, RETRY_S = 1;

/* Somebody who has the headset on again this soon was only adjusting it. */
static const double ADJUSTING_S = 4;

static void enter(struct unattended *unattended, enum unattended_phase phase)
{
    unattended->phase = phase;
    unattended->since_s = clock_now_s();
    unattended->attempts = 0;
    unattended->is_deserted = false;
}

void unattended_switch(struct stage *stage, bool is_on)
{
    enter(stage->unattended, is_on ? UNATTENDED_STARTING : UNATTENDED_OFF);
    display_set_unattended(stage->presenter->display, is_on);
}

void unattended_resume(struct stage *stage, const struct snapshot *home, bool is_visited)
{
    unattended_switch(stage, true);
    stage->unattended->home = *home;
    enter(stage->unattended, is_visited ? UNATTENDED_VISITED : UNATTENDED_ATTRACTING);
}

static bool is_held(const struct stage *stage)
{
    return stage->scene.blackout == TOGGLE_ON || stage->player->position.is_safe;
}

static void hand_over(struct stage *stage)
{
    if (unattended_has_home(stage))
        enter(stage->unattended, UNATTENDED_VISITED);
}

void unattended_note_input(struct stage *stage)
{
    /* Unlike a pause, this never leaves the visitor in the dark half way through a transition. */
    if (stage->unattended->phase == UNATTENDED_ATTRACTING && !is_held(stage))
        player_leave_script(stage);
    hand_over(stage);
}

void unattended_note_command(struct stage *stage, char *const *words)
{
    struct error err;
    const struct command *command = command_match(words, &err);
    if (command && !(command->flags & ONLY_REPORTS))
        hand_over(stage);
}

static void jump_to(struct stage *stage, int cue)
{
    player_move(stage, 0, &(struct cue_request){.move = MOVE_JUMP, .position.cue = cue});
}

static bool reload_show(struct stage *stage, const struct snapshot *home, struct error *err)
{
    const struct show *show = stage->player->show;
    if (!show || strcmp(show->source, home->show) != 0)
        return tasks_open(stage, 0, home->show, &home->overrides, err);
    jump_to(stage, 1);
    return true;
}

static bool reload_dataset(struct stage *stage, const struct scene *home, struct error *err)
{
    player_end(stage);
    struct patch files = {0};
    bool differs = strcmp(home->look.data.source, stage->scene.look.data.source) != 0;
    for (const struct setting *setting = settings; setting->name; setting++) {
        if (setting->flags & SETTING_LOADS_DATA && access_is_visitors_own(setting)) {
            patch_take(&files, setting, home);
            differs |= !setting_equal(setting, home, &stage->scene);
        }
    }
    return !differs || tasks_open(stage, 0, home->look.data.source, &files, err);
}

static void reload_home(struct stage *stage)
{
    const struct snapshot *home = &stage->unattended->home;
    struct error err;
    for (const struct setting *setting = settings; setting->name; setting++)
        if (setting->flags & SETTING_OF_SITE && access_is_visitors_own(setting))
            stage_set(stage, setting, &home->scene, 0);
    if (!(*home->show ? reload_show(stage, home, &err) : reload_dataset(stage, &home->scene, &err)))
        stage_tell(stage, err.message);
}

void unattended_note_arrival(struct stage *stage)
{
    if (stage->unattended->phase != UNATTENDED_ATTRACTING || is_held(stage) || snapshot_is_pending(stage))
        return;
    reload_home(stage);
    enter(stage->unattended, UNATTENDED_RELOADING);
}

void unattended_note_presence(struct stage *stage)
{
    if (stage->unattended->phase == UNATTENDED_VISITED)
        enter(stage->unattended, UNATTENDED_VISITED);
}

void unattended_note_leaving(struct stage *stage)
{
    struct unattended *unattended = stage->unattended;
    if (unattended->phase != UNATTENDED_VISITED)
        return;
    unattended->since_s = fmin(unattended->since_s, clock_now_s() + ADJUSTING_S - unattended->idle_s);
    unattended->is_deserted = true;
}

/* A show's cue is a complete state already. */
static void return_home(struct stage *stage)
{
    const struct scene *home = &stage->unattended->home.scene;
    if (*stage->unattended->home.show)
        return;
    double *azimuth_deg = &stage->scene.camera.azimuth_deg;
    *azimuth_deg = home->camera.azimuth_deg + remainder(*azimuth_deg - home->camera.azimuth_deg, 360);
    for (const struct setting *setting = settings; setting->name; setting++)
        if (!(setting->flags & (SETTING_OF_SITE | SETTING_LOADS_DATA)))
            stage_set(stage, setting, home, RETURN_S);
}

/* Whether the cue that was playing when the idle time ran out still is. */
static bool is_finishing_cue(const struct player *player, double overdue_s)
{
    double time_s;
    const struct cue *cue = player_playing(player, &time_s);
    return cue && !player->position.is_paused && time_s < cue->duration_s && time_s >= overdue_s;
}

/* Each failure to leave a cue aims one cue further, so that the loop goes round those that cannot be shown. */
static void play_on(struct stage *stage, double now_s)
{
    struct unattended *unattended = stage->unattended;
    const struct show_position *position = &stage->player->position;
    const struct show *show = stage->player->show;
    const struct cue *cue = show_cue(show, position->cue);
    double hold_s = fmax(cue->duration_s, cue->follows ? 0 : fmin(HOLD_S, unattended->idle_s));
    bool has_stopped = position->is_off_script || position->is_paused;
    if (!has_stopped && position->time_s < hold_s) {
        unattended->attempts = 0;
        return;
    }
    if (unattended->attempts && now_s - unattended->attempted_s < RETRY_S)
        return;
    int aim = (position->cue + unattended->attempts) % show_cue_count(show) + 1;
    if (has_stopped && !unattended->attempts)
        player_move(stage, 0, &(struct cue_request){.move = MOVE_REJOIN});
    else if (aim == position->cue + 1)
        player_move(stage, 0, &(struct cue_request){.move = MOVE_FOLLOW});
    else
        jump_to(stage, aim);
    unattended->attempts = unattended->attempts % show_cue_count(show) + 1;
    unattended->attempted_s = now_s;
}

static void turn(struct stage *stage, double attracting_s, double step_s)
{
    double *azimuth_deg = &stage->scene.camera.azimuth_deg;
    *azimuth_deg = remainder(*azimuth_deg + TURN_DEG_PER_S * fmin(1, attracting_s / SPIN_UP_S) * step_s, 360);
}

void unattended_advance(struct stage *stage)
{
    struct unattended *unattended = stage->unattended;
    double now_s = clock_now_s(), step_s = fmin(now_s - unattended->advanced_s, 0.5);
    double elapsed_s = now_s - unattended->since_s;
    unattended->advanced_s = now_s;
    if (!unattended_is_on(stage) || !stage->content || snapshot_is_pending(stage))
        return;
    if (unattended->phase == UNATTENDED_STARTING) {
        unattended->home = snapshot_take(stage);
        enter(unattended, UNATTENDED_ATTRACTING);
    } else if (is_held(stage)) {
        return;
    } else if (unattended->phase == UNATTENDED_VISITED && elapsed_s >= unattended->idle_s &&
               (unattended->is_deserted || !is_finishing_cue(stage->player, elapsed_s - unattended->idle_s))) {
        reload_home(stage);
        enter(unattended, UNATTENDED_RELOADING);
    } else if (unattended->phase == UNATTENDED_RELOADING) {
        return_home(stage);
        enter(unattended, *unattended->home.show ? UNATTENDED_ATTRACTING : UNATTENDED_RETURNING);
    } else if (unattended->phase == UNATTENDED_RETURNING && elapsed_s >= RETURN_S) {
        enter(unattended, UNATTENDED_ATTRACTING);
    } else if (unattended->phase == UNATTENDED_ATTRACTING && stage->player->show) {
        play_on(stage, now_s);
    } else if (unattended->phase == UNATTENDED_ATTRACTING) {
        turn(stage, elapsed_s, step_s);
    }
}

json_t *unattended_json(const struct stage *stage)
{
    static const char *const names[] = {NULL, "starting", "resetting", "resetting", "attract", "visitor"};
    const struct unattended *unattended = stage->unattended;
    if (!unattended_is_on(stage))
        return json_null();
    if (is_held(stage))
        return json_pack("{ss sn}", "state", "held", "reset_in");
    double left_s = fmax(0, unattended->since_s + unattended->idle_s - clock_now_s());
    return json_pack("{ss so}", "state", names[unattended->phase], "reset_in",
                     unattended->phase == UNATTENDED_VISITED ? json_real(round(left_s * 10) / 10) : json_null());
}

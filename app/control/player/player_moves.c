/* From one cue to another: where a move leads, when it begins, and who is told. */
#include "base/clock.h"
#include "base/text.h"
#include "control/player/narration.h"
#include "control/player/player.h"
#include "control/player/preload.h"
#include "control/player/show_watch.h"

static const double DOUBLE_PRESS_S = 0.4, PANIC_S = 1.5;
/* How long a move waits to hear whether the show's file has just been saved. */
static const double EDIT_CHECK_S = 0.5;

struct reply {
    uint64_t ticket;
    json_t *value; /* NULL until the move has begun */
    uint64_t frame;
    double not_before_s;
};

GArray *player_replies_create(void)
{
    return g_array_new(false, false, sizeof(struct reply));
}

static bool is_press(enum move move)
{
    return move == MOVE_GO || move == MOVE_BACK || move == MOVE_FOLLOW;
}

static bool takes_up_edits(enum move move)
{
    return is_press(move) || move == MOVE_JUMP;
}

static int number_of(const struct player *player, const struct cue_request *request, const struct show *show)
{
    if (request->move == MOVE_JUMP)
        return request->position.cue <= show_cue_count(show) ? request->position.cue : 0;
    int number = show_match_cue(player->show, player->position.cue, show);
    if (request->move == MOVE_BACK)
        return MAX(1, number - 1);
    for (int i = 0; i <= request->skipped && number; i++)
        number = show_next_cue(show, number);
    return request->skipped < show_cue_count(show) ? number : 0;
}

static void locate(const struct player *player, const struct cue_request *request, struct destination *to)
{
    to->show = player->show;
    to->position = player->position;
    if (request->move == MOVE_OPEN) {
        to->show = request->edition->show;
        to->position = request->position;
        /* The show may have been shortened since the position was noted. */
        to->position.cue = CLAMP(to->position.cue, 1, show_cue_count(to->show));
    } else if (request->move == MOVE_PANIC) {
        to->position.is_safe = true;
        to->position.is_off_script = to->show != NULL;
    } else if (request->move == MOVE_REJOIN) {
        to->position.is_safe = to->position.is_off_script = false;
        to->position.is_paused = request->position.is_paused;
    } else {
        to->show = player->watch->pending ? player->watch->pending : player->show;
        int number = number_of(player, request, to->show);
        to->position = request->position;
        to->position.cue = number;
        to->position.elapsed_s = number == 1 ? 0 : player->position.elapsed_s;
    }
}

static int data_revision_of(const struct player *player, const struct cue_request *request)
{
    return request->move == MOVE_OPEN || !player->show ? request->data_revision : player->data_revision;
}

struct destination player_destination(const struct stage *stage, const struct cue_request *request)
{
    const struct player *player = stage->player;
    struct destination to = {0};
    locate(player, request, &to);
    if (to.position.is_safe)
        to.cue = to.show ? to.show->safe : player->own_safe;
    else if (to.position.cue)
        to.cue = show_cue(to.show, to.position.cue);
    if (!to.cue)
        return to;
    if (isinf(to.position.time_s))
        to.position.time_s = to.cue->duration_s;
    struct scene site = player_site(stage, data_revision_of(player, request));
    to.scene = request->is_cut && !to.position.is_safe
                   ? timeline_scene(to.show, to.position.cue, to.position.time_s, &site)
                   : timeline_cue_scene(to.cue, to.position.is_safe ? 0 : to.position.time_s, &site);
    return to;
}

static void clear_request(struct player *player)
{
    edition_destroy(player->request.edition);
    player->request = (struct cue_request){0};
}

bool player_cancel(struct stage *stage, const char *reason)
{
    struct player *player = stage->player;
    for (guint i = player->replies->len; i-- > 0;) {
        const struct reply *reply = &g_array_index(player->replies, struct reply, i);
        if (!reply->value) {
            server_refuse(stage->server, reply->ticket, reason);
            g_array_remove_index(player->replies, i);
        }
    }
    bool was_waiting = player->request.move != MOVE_NONE;
    clear_request(player);
    return was_waiting;
}

static void settle_replies(struct stage *stage)
{
    const struct player *player = stage->player;
    enum move move = player->last_move;
    for (guint i = 0; i < player->replies->len; i++) {
        struct reply *reply = &g_array_index(player->replies, struct reply, i);
        if (reply->value)
            continue;
        reply->value = move == MOVE_OPEN    ? text_json(player->show->source)
                       : move == MOVE_PANIC ? json_null()
                                            : json_integer(player->position.cue);
        reply->frame = stage->presenter->frame;
        reply->not_before_s = is_press(move) ? player->last_move_s + DOUBLE_PRESS_S : 0;
    }
}

void player_send_replies(struct stage *stage, bool is_last_chance)
{
    GArray *replies = stage->player->replies;
    for (guint i = replies->len; i-- > 0;) {
        const struct reply *reply = &g_array_index(replies, struct reply, i);
        bool is_shown = stage->presenter->shown.subject && stage->presenter->frame > reply->frame;
        if (reply->value && (is_last_chance || (is_shown && clock_now_s() >= reply->not_before_s))) {
            server_reply(stage->server, reply->ticket, reply->value);
            g_array_remove_index(replies, i);
        }
    }
}

/* A GO that comes with a follow-on was meant for the same cue. */
static bool is_same_press(enum move earlier, enum move move)
{
    return (move == MOVE_GO && earlier == MOVE_FOLLOW) || (move == earlier && (move == MOVE_GO || move == MOVE_BACK));
}

static void make_own_safe(struct stage *stage)
{
    struct player *player = stage->player;
    struct scene scene = show_fresh_scene(stage->content->layers[ROLE_FIRST]->dataset, &(struct patch){0});
    scene.look.data = stage->content->key;
    cue_destroy(player->own_safe);
    player->own_safe = cue_create(&scene);
}

static void make_request(struct stage *stage, const struct cue_request *request)
{
    struct player *player = stage->player;
    player->request = *request;
    player->request.asked_s = clock_now_s();
    player->request.data_revision = stage->scene.look.data.revision;
    if (request->move == MOVE_OPEN)
        player->request.data_revision = MAX(player->request.data_revision, player->data_revision) + 1;
    if (request->move == MOVE_PANIC && !player->show)
        make_own_safe(stage);
    if (takes_up_edits(request->move))
        show_watch_check_soon(player->watch);
    preload_retry(player->preload);
}

void player_move(struct stage *stage, uint64_t ticket, const struct cue_request *request)
{
    struct player *player = stage->player;
    bool has_just_begun = !player->request.move && clock_now_s() < player->last_move_s + DOUBLE_PRESS_S &&
                          is_same_press(player->last_move, request->move);
    if (!has_just_begun && !is_same_press(player->request.move, request->move)) {
        player_cancel(stage, "another command has taken its place");
        make_request(stage, request);
    }
    if (ticket)
        g_array_append_vals(player->replies, &(struct reply){.ticket = ticket}, 1);
    if (has_just_begun)
        settle_replies(stage);
}

/* The author's own time, and more if the camera is farther off than the script has it, as after an early GO. */
static double scripted_duration_s(const struct destination *to, double gentle_s)
{
    struct departure scripted = timeline_departure(to->show, to->position.cue, &to->scene);
    const struct scene *expected = to->position.cue > 1 ? &scripted.scene : &to->scene;
    return to->cue->transition_s + fmax(0, gentle_s - departure_toward(expected, &to->scene).duration_s);
}

static struct departure depart(const struct stage *stage, const struct destination *to)
{
    const struct player *player = stage->player;
    enum move move = player->request.move;
    struct departure departure = departure_toward(&stage->scene, &to->scene);
    const struct cue *left = player_playing(player, &departure.orbit_s);
    if (left && !player->position.is_paused)
        departure.orbit = left->orbit;
    departure.is_via_black = move == MOVE_PANIC || (to->cue->is_via_black && move != MOVE_REJOIN);
    bool is_on_script = !player->position.is_off_script && move != MOVE_REJOIN;
    if (move == MOVE_PANIC)
        departure.duration_s = PANIC_S;
    else if (departure.is_via_black || (is_on_script && to->cue->transition_s == 0))
        departure.duration_s = to->cue->transition_s;
    else if (is_on_script && (move == MOVE_GO || move == MOVE_FOLLOW))
        departure.duration_s = scripted_duration_s(to, departure.duration_s);
    return departure;
}

static void adopt_show(struct stage *stage, struct show *show)
{
    struct player *player = stage->player;
    if (show == player->show)
        return;
    show_unref(player->show);
    player->show = show_ref(show);
    player->revision++;
    if (player->request.move == MOVE_OPEN) {
        show_watch_destroy(player->watch);
        player->watch = show_watch_create(&player->request.edition->stamp);
    } else {
        g_clear_pointer(&player->watch->pending, show_unref);
    }
    narration_check_device(player->narration, show);
}

static void begin(struct stage *stage, const struct destination *to)
{
    struct player *player = stage->player;
    const struct cue_request *request = &player->request;
    player->data_revision = data_revision_of(player, request);
    player->departure = stage->content && !request->is_cut ? depart(stage, to) : (struct departure){0};
    player->departed_s = to->position.is_safe || request->is_cut ? 0 : to->position.time_s;
    adopt_show(stage, to->show);
    if (request->is_cut && !to->position.is_safe) {
        struct scene site = player_site(stage, player->data_revision);
        player->departure = timeline_departure(player->show, to->position.cue, &site);
    }
    player->position = to->position;
    /* A show that is taken up off its script keeps whatever is on display. */
    player->position.is_off_script =
        to->position.is_safe ? to->show != NULL : to->position.is_off_script && stage->content;
    player->safe_time_s = 0;
    player->cannot_follow = false;
    player->last_move = request->move;
    player->last_move_s = player->ticked_s = clock_now_s();
    transitions_stop_show(&stage->transitions);
    player_set_scene(stage);
    if (to->position.is_off_script && !to->position.is_safe)
        player_leave_script(stage);
    narration_restart(player->narration);
    settle_replies(stage);
    clear_request(player);
}

static enum step refuse_nowhere(const struct cue_request *request, const struct show *show, struct error *err)
{
    if (request->move == MOVE_JUMP)
        show_check_cue(show, request->position.cue, err);
    else
        error_set(err, request->skipped ? "no later cue can be shown" : "that was the last cue");
    return STEP_FAILED;
}

static enum step readiness(const struct stage *stage, const struct destination *to, struct error *err)
{
    const struct player *player = stage->player;
    enum step step = preload_state(player->preload, &to->scene.look, err);
    if (step == STEP_DONE && to->scene.previous_mix > 0)
        step = preload_state(player->preload, &to->scene.previous, err);
    if (step == STEP_FAILED && to->position.is_safe)
        error_prefix(err, "the safe picture cannot be shown");
    else if (step == STEP_FAILED)
        error_prefix(err, "cue %d cannot be shown", to->position.cue);
    return step;
}

static bool awaits_edit_check(const struct player *player)
{
    const struct cue_request *request = &player->request;
    return takes_up_edits(request->move) && request->move != MOVE_FOLLOW &&
           player->watch->checked_s < request->asked_s && clock_now_s() < request->asked_s + EDIT_CHECK_S;
}

bool player_serve_move(struct stage *stage, struct error *err)
{
    struct player *player = stage->player;
    if (!player->request.move || awaits_edit_check(player))
        return true;
    struct destination to = player_destination(stage, &player->request);
    enum step step = to.cue ? readiness(stage, &to, err) : refuse_nowhere(&player->request, to.show, err);
    if (step == STEP_DONE)
        begin(stage, &to);
    if (step != STEP_FAILED)
        return true;
    /* With nobody there to step in, the show goes round a cue that it cannot show. */
    if (player->request.move == MOVE_FOLLOW && to.cue) {
        player->request.skipped++;
        return false;
    }
    if (player->request.move == MOVE_PANIC) {
        stage->scene.blackout = TOGGLE_ON;
        error_prefix(err, "blacked out");
    }
    player->cannot_follow |= player->request.move == MOVE_FOLLOW;
    player_cancel(stage, err->message);
    return false;
}

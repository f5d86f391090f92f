/* The commands that run a show. */
#include "base/text.h"
#include "control/command.h"
#include "control/exhibit/unattended.h"
#include "control/player/player.h"
#include "control/reports/report.h"
#include "control/review/review.h"
#include "control/tasks/tasks.h"
#include "show/show_file.h"

static bool check_running(const struct call *call, struct error *err)
{
    return call->stage->player->show || error_set(err, "no show is running; open one, such as tour");
}

static bool move(struct call *call, const struct cue_request *request)
{
    struct stage *stage = call->stage;
    /* A dataset that arrived later would take the picture from the show. */
    if (request->move == MOVE_PANIC || player_destination(stage, request).cue)
        tasks_cancel_loads(stage, request->move == MOVE_PANIC ? "cancelled by panic" : "a cue has taken its place");
    review_cancel_moves(stage->review);
    player_move(stage, call->ticket, request);
    return call->is_deferred = true;
}

bool command_go(struct call *call, struct error *err)
{
    if (review_takes_clicker(call->stage))
        return command_next(call, err);
    return check_running(call, err) && move(call, &(struct cue_request){.move = MOVE_GO});
}

bool command_back(struct call *call, struct error *err)
{
    if (review_takes_clicker(call->stage))
        return command_previous(call, err);
    return check_running(call, err) && move(call, &(struct cue_request){.move = MOVE_BACK});
}

bool command_rejoin(struct call *call, struct error *err)
{
    return check_running(call, err) && move(call, &(struct cue_request){.move = MOVE_REJOIN});
}

bool command_panic(struct call *call, struct error *err)
{
    if (!call->stage->content)
        return error_set(err, "nothing is on display yet");
    return move(call, &(struct cue_request){.move = MOVE_PANIC});
}

static bool read_moment(const struct call *call, double *time_s, struct error *err)
{
    if (call->count != 3 || strcmp(call->arguments[1], "at") != 0)
        return error_set(err, "usage: cue N [at SECONDS|end]");
    return show_parse_time(call->arguments[2], time_s, err);
}

bool command_cue(struct call *call, struct error *err)
{
    struct cue_request request = {.move = MOVE_JUMP, .is_cut = call->count > 1};
    if (!sizes_parse(call->arguments[0], 1, G_MAXINT, &request.position.cue))
        return error_set(err, "a cue's number is a whole number from 1, not '%.200s'", call->arguments[0]);
    return (!request.is_cut || read_moment(call, &request.position.time_s, err)) && check_running(call, err) &&
           move(call, &request);
}

bool command_pause(struct call *call, struct error *err)
{
    struct player *player = call->stage->player;
    if (!check_running(call, err) || !command_read_switch(call, &player->position.is_paused, err))
        return false;
    if (player->position.is_paused && player->request.move == MOVE_FOLLOW)
        player_cancel(call->stage, "the show has been paused");
    /* A move that was asked for earlier must not undo this. */
    player->request.position.is_paused = player->position.is_paused;
    return true;
}

bool command_blackout(struct call *call, struct error *err)
{
    struct scene target = call->stage->scene;
    bool is_black = target.blackout == TOGGLE_ON;
    if (!command_read_switch(call, &is_black, err))
        return false;
    target.blackout = is_black ? TOGGLE_ON : TOGGLE_OFF;
    stage_edit(call->stage, &target);
    return true;
}

bool command_show(struct call *call, struct error *err G_GNUC_UNUSED)
{
    call->value = report_show(call->stage);
    return true;
}

bool command_end(struct call *call, struct error *err)
{
    if (!check_running(call, err))
        return false;
    player_end(call->stage);
    return true;
}

bool command_fullscreen(struct call *call, struct error *err)
{
    struct display *display = call->stage->presenter->display;
    bool is_on = display_is_full_screen(display);
    return command_read_switch(call, &is_on, err) && display_set_full_screen(display, is_on, err);
}

bool command_unattended(struct call *call, struct error *err)
{
    bool is_on = unattended_is_on(call->stage);
    if (!command_read_switch(call, &is_on, err))
        return false;
    unattended_switch(call->stage, is_on);
    return true;
}

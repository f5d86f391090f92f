/* The show described for consoles and scripts. */
#include "base/text.h"
#include "control/player/narration.h"
#include "control/player/player.h"
#include "control/player/preload.h"
#include "control/player/show_watch.h"
#include "control/reports/report.h"

static json_t *cue_json(int number)
{
    return number ? json_integer(number) : json_null();
}

json_t *report_show(const struct stage *stage)
{
    const struct show *show = stage->player->show;
    if (!show)
        return json_null();
    json_t *languages = json_array(), *cues = json_array();
    for (guint i = 0; i < show->languages->len; i++)
        json_array_append_new(languages, text_json(show->languages->pdata[i]));
    for (int number = 1; number <= show_cue_count(show); number++) {
        const struct cue *cue = show_cue(show, number);
        json_array_append_new(cues, json_pack("{si so so so sf sb}", "number", number, "title", text_json(cue->title),
                                              "notes", text_json(cue->notes ? cue->notes : ""), "dataset",
                                              text_json(cue_start(cue)->look.data.source), "duration", cue->duration_s,
                                              "follows", cue->follows));
    }
    return json_pack("{so so si so so}", "source", text_json(show->source), "title", text_json(show->title), "revision",
                     stage->player->revision, "languages", languages, "cues", cues);
}

json_t *report_show_state(const struct stage *stage)
{
    const struct player *player = stage->player;
    const struct show *show = player->show;
    if (!show)
        return json_null();
    const struct show_position *position = &player->position;
    struct error err;
    struct destination standby = player_destination(stage, &(struct cue_request){.move = MOVE_GO});
    bool is_preloaded = !standby.cue || preload_state(player->preload, &standby.scene.look, &err) == STEP_DONE;
    bool awaits = player->request.move != MOVE_NONE && player->request.move != MOVE_OPEN;
    const char *fault = player->watch->fault.message;
    const char *sound = narration_has_sound(player->narration) ? "on" : "off";
    return json_pack("{so so si si so sb so sb sb sb sb ss? so ss?}", "source", text_json(show->source), "title",
                     text_json(show->title), "cues", show_cue_count(show), "revision", player->revision, "standby",
                     cue_json(show_next_cue(show, position->cue)), "preloaded", is_preloaded, "awaited",
                     cue_json(awaits ? player_destination(stage, &player->request).position.cue : 0), "paused",
                     position->is_paused, "off_script", position->is_off_script, "panic", position->is_safe, "settled",
                     player_is_settled(player), "edit",
                     *fault                   ? "faulty"
                     : player->watch->pending ? "pending"
                                              : NULL,
                     "fault", *fault ? text_json(fault) : json_null(), "sound", show->is_narrated ? sound : NULL);
}

static json_t *show_times(const struct show *show, const struct show_position *position)
{
    double cue_remaining_s = fmax(0, show_cue(show, position->cue)->duration_s - position->time_s), later_s = 0;
    for (int number = position->cue + 1; number <= show_cue_count(show); number++)
        later_s += show_cue(show, number)->duration_s;
    return json_pack("{sf sf sf sf}", "cue_elapsed", position->time_s, "cue_remaining", cue_remaining_s, "elapsed",
                     position->elapsed_s, "remaining", cue_remaining_s + later_s);
}

void report_add_show(json_t *status, const struct stage *stage)
{
    const struct player *player = stage->player;
    json_t *state = report_show_state(stage);
    if (player->show)
        json_object_update_new(state, show_times(player->show, &player->position));
    json_object_update_new(status, json_pack("{so so sb}", "cue", cue_json(player->position.cue), "show", state,
                                             "blackout", stage->scene.blackout == TOGGLE_ON));
}

#include "base/clock.h"
#include "control/editor/editor.h"
#include "control/exhibit/unattended.h"
#include "control/input/bounds.h"
#include "control/input/input.h"
#include "control/player/player.h"
#include "control/review/review.h"
#include "control/tasks/browse.h"
#include "control/tasks/tasks.h"
#include "control/wearer/wearer_state.h"
#include "display/headset/headset.h"

static const double BECKON_S = 10, NEWS_S = 6, AWAITS_NEWS_S = 120;

struct wearer *wearer_create(struct stage *stage)
{
    struct wearer *wearer = g_new0(struct wearer, 1);
    wearer->stage = stage;
    wearer->asked_s = wearer->heard_s = -INFINITY;
    cursor_hide(wearer->cursor);
    return wearer;
}

void wearer_destroy(struct wearer *wearer)
{
    job_finish(wearer->listing);
    json_decref(wearer->listed);
    json_decref(wearer->datasets);
    menu_clear(&wearer->menu);
    g_free(wearer->news);
    g_free(wearer);
}

static struct headset *headset_of(const struct wearer *wearer)
{
    return display_headset(wearer->stage->presenter->display);
}

static bool is_scripted(const struct stage *stage)
{
    double time_s;
    return player_playing(stage->player, &time_s);
}

bool command_recentre(struct call *call, struct error *err)
{
    struct stage *stage = call->stage;
    struct headset *headset = display_headset(stage->presenter->display);
    if (headset)
        headset_recentre(headset);
    /* A show has the cube in front of the room's origin already. */
    static const char *const placing[] = {"camera.offset", "camera.target", "camera.distance"};
    bool ok = true, keeps_camera = is_scripted(stage);
    for (size_t i = 0; i < G_N_ELEMENTS(placing) && ok && !keeps_camera; i++)
        ok = command_try(stage, (char *[]){"reset", (char *)placing[i], NULL}, err);
    return ok;
}

/* Stillness is a guess, which is worth making only where nobody is there to recentre. */
static void follow_presence(struct wearer *wearer, const struct tracking *tracking)
{
    struct stage *stage = wearer->stage;
    enum presence_news news = presence_update(&wearer->presence, tracking, wearer->frame_s);
    if (tracking->wearing == WEARING_UNKNOWN && !unattended_is_on(stage))
        return;
    if (news == PRESENCE_ARRIVED) {
        unattended_note_arrival(stage);
    } else if (news == PRESENCE_SETTLED) {
        headset_recentre(headset_of(wearer));
    } else if (news == PRESENCE_LEFT) {
        hands_start_afresh(&wearer->hands);
        unattended_note_leaving(stage);
    } else if (wearer->presence.is_there) {
        unattended_note_presence(stage);
    }
}

static void give_command(struct wearer *wearer, const char *command, bool is_from_panel)
{
    if (!command)
        return;
    /* The panel's own copy ends with its next lay-out. */
    g_autofree char *line = g_strdup(command);
    enum hand_tool tool = wearer->stage->scene.hands_tool;
    wearer->asked_s = is_from_panel || wearer->hands.is_in_review ? wearer->frame_s : wearer->asked_s;
    input_press(wearer->stage, &(struct key_binding){.key = "the headset", .command = line}, false);
    /* Somebody who has no mask before them, or who only visits, has no use for the tools that edit one. */
    struct scene scene = wearer->stage->scene;
    if (!is_from_panel && hand_tool_edits(scene.hands_tool) && scene.hands_tool != tool &&
        (scene.look.mask == MASK_OFF || unattended_is_on(wearer->stage))) {
        scene.hands_tool = HAND_TOOL_MOVE;
        stage_edit(wearer->stage, &scene);
    }
}

static void take_results(struct wearer *wearer, const struct hands_turn *turn)
{
    for (int hand = 0; hand < HAND_COUNT; hand++) {
        const struct hand_result *result = &turn->results[hand];
        for (enum control control = 0; control < CONTROL_COUNT; control++)
            give_command(wearer, result->commands[control], false);
        if (result->pressed >= 0)
            give_command(wearer, menu_press(&wearer->menu, result->pressed), true);
        if (result->tick > 0)
            headset_tick(headset_of(wearer), hand, result->tick);
    }
}

static void use_brush(struct wearer *wearer, vec3 tip)
{
    bool was_brushing = wearer->is_brushing;
    wearer->is_brushing = !isnan(tip.x);
    if (wearer->is_brushing) {
        wearer->asked_s = wearer->frame_s;
        editor_drag(wearer->stage, tip);
    } else if (was_brushing) {
        editor_lift(wearer->stage);
    }
}

/* Returns whether they hold the cube. */
static bool use_hands(struct wearer *wearer, const struct tracking *tracking)
{
    struct stage *stage = wearer->stage;
    const struct subject *subject = stage->presenter->shown.subject;
    struct hands_turn turn = {.tracking = tracking,
                              .now_s = wearer->frame_s,
                              .cube = subject ? subject_cube(subject) : NULL,
                              .face = &wearer->gear.face,
                              .limits = GRAB_LIMITS,
                              .scene = stage->scene};
    wearer->hands.is_in_scenery = subject && content_scenery(subject->desc.content);
    wearer->hands.is_in_review = review_takes_buttons(stage);
    if (unattended_is_on(stage))
        bounds_of_distance(&stage->scene, &turn.limits.nearest, &turn.limits.farthest);
    /* Hands act on what the wearer sees, which comfort may have kept from tilting. */
    struct transform seen = comfort_placement(&wearer->comfort, &stage->scene.camera);
    placing_set(&turn.scene.camera, &seen);
    hands_update(&wearer->hands, &turn);
    if (!turn.is_grabbed)
        turn.scene.camera = stage->scene.camera;
    if (turn.is_touched)
        unattended_note_input(stage);
    if (turn.is_touched && unattended_is_on(stage))
        bounds_keep_held(&turn.scene, &stage->scene, subject);
    if (!scene_equal(&turn.scene, &stage->scene))
        stage_edit(stage, &turn.scene);
    use_brush(wearer, turn.brush);
    take_results(wearer, &turn);
    return turn.is_grabbed;
}

static void list_datasets(void *context)
{
    struct wearer *wearer = context;
    wearer->listed = browse_list(wearer->stage->folders);
}

static void update_menu(struct wearer *wearer, bool has_just_opened)
{
    const struct stage *stage = wearer->stage;
    if (has_just_opened)
        wearer->menu.place = (struct menu_place){0};
    if (has_just_opened && !wearer->listing)
        wearer->listing = job_start(list_datasets, wearer);
    if (wearer->listing && job_is_done(wearer->listing)) {
        g_clear_pointer(&wearer->listing, job_finish);
        json_decref(wearer->datasets);
        wearer->datasets = g_steal_pointer(&wearer->listed);
    }
    g_autofree char *title = stage->content ? content_title(stage->content) : g_strdup("");
    g_autofree char *source = review_describe(stage);
    const char *news = wearer->frame_s - wearer->heard_s < NEWS_S ? wearer->news : NULL;
    menu_lay_out(&wearer->menu,
                 &(struct menu_facts){.scene = &stage->scene,
                                      .title = title,
                                      .datasets = wearer->datasets,
                                      .show = stage->player->show,
                                      .cue = stage->player->position.cue,
                                      .source = source,
                                      .news = tasks_are_loading(stage) ? "Loading…" : news,
                                      .is_for_visitor = unattended_is_on(stage),
                                      .is_scenery = wearer->hands.is_in_scenery},
                 &wearer->gear.face);
}

void wearer_hear(struct wearer *wearer, const char *message)
{
    if (clock_now_s() - wearer->asked_s > AWAITS_NEWS_S)
        return;
    g_free(wearer->news);
    wearer->news = g_strdup(message);
    wearer->heard_s = clock_now_s();
}

static void note_pointing(struct wearer *wearer)
{
    const double *cursor = wearer->stage->scene.cursor;
    for (int axis = 0; axis < 3; axis++)
        if (!isnan(cursor[axis]) && cursor[axis] != wearer->cursor[axis])
            wearer->beckons_until_s = wearer->frame_s + BECKON_S;
    wearer->gear.beckons = wearer->frame_s < wearer->beckons_until_s;
}

void wearer_begin_frame(struct wearer *wearer, const struct display_frame *frame)
{
    struct stage *stage = wearer->stage;
    const struct tracking *tracking = &frame->tracking;
    if (!headset_of(wearer))
        return;
    double step_s = clock_now_s() - wearer->frame_s;
    wearer->frame_s += step_s;
    if (!frame->has_eyes)
        wearer->spectator.width = 0;
    if (!frame->has_panel_layer) /* the next may be another session's */
        wearer->layer_face.count = 0;
    follow_presence(wearer, tracking);
    note_pointing(wearer);
    bool had_panel = wearer->hands.has_panel, is_grabbed = use_hands(wearer, tracking);
    memcpy(wearer->cursor, stage->scene.cursor, sizeof wearer->cursor);
    hands_describe(&wearer->hands, tracking, &stage->scene, &wearer->gear);
    if (wearer->hands.has_panel)
        update_menu(wearer, !had_panel);
    if (frame->has_eyes)
        comfort_update(&wearer->comfort, &(struct comfort_desc){&stage->scene, tracking->head.origin, step_s,
                                                                is_grabbed, is_scripted(stage)});
}

json_t *wearer_json(const struct wearer *wearer)
{
    json_t *status = headset_json(headset_of(wearer));
    if (json_is_object(status))
        json_object_update_new(
            status, json_pack("{sb sb}", "worn", wearer->presence.is_there, "panel", wearer->hands.has_panel));
    return status;
}

#include "control/review/itinerary.h"

#include "base/clock.h"
#include "control/exhibit/snapshot.h"
#include "control/player/preload.h"
#include "scene/framing.h"
#include "scene/look.h"

/* A drag or a stroke pauses for less than this. */
static const double SETTLE_S = 0.25;
/* Around a source whose size nothing tells. */
enum { UNKNOWN_REACH = 10 };

struct stop {
    int row;
    struct card *card; /* NULL for the field */
    struct scene scene;
};

struct itinerary {
    const struct stage *stage;
    struct preload *preload;
    struct stop stops[MOST_STOPS];
    GPtrArray *cards; /* those of the stops, and any whose worker has yet to end */

    /* What the stops were made from, and the latest that differs from it. */
    struct look look, latest_look;
    const struct labels *latest_labels;
    double changed_s;

    double field_depth, framed_depth; /* cube.depth as the user has it, and as the last stop had */
};

struct itinerary *itinerary_create(const struct stage *stage)
{
    struct itinerary *itinerary = g_new0(struct itinerary, 1);
    itinerary->stage = stage;
    itinerary->preload = preload_create(stage);
    itinerary->cards = g_ptr_array_new_with_free_func((GDestroyNotify)card_release);
    for (int i = 0; i < MOST_STOPS; i++)
        itinerary->stops[i].row = STOP_NOWHERE;
    return itinerary;
}

void itinerary_destroy(struct itinerary *itinerary)
{
    g_ptr_array_unref(itinerary->cards);
    preload_destroy(itinerary->preload);
    g_free(itinerary);
}

static const struct cube *cube_of(const struct stage *stage)
{
    return stage->content->layers[ROLE_FIRST]->cube;
}

static double field_depth(struct itinerary *itinerary)
{
    const struct look *look = &itinerary->stage->scene.look;
    if (look->focus == TOGGLE_OFF && look->depth != itinerary->framed_depth)
        itinerary->field_depth = look->depth;
    else if (itinerary->field_depth == 0)
        itinerary->field_depth = stage_fresh_scene(itinerary->stage).look.depth;
    return itinerary->field_depth;
}

static void frame_field(struct scene *scene, const struct stage *stage)
{
    struct scene fresh = stage_fresh_scene(stage);
    memcpy(scene->look.crop, fresh.look.crop, sizeof fresh.look.crop);
    memcpy(scene->camera.target, fresh.camera.target, sizeof fresh.camera.target);
    scene->look.focus = TOGGLE_OFF;
    scene->camera.distance = fresh.camera.distance;
}

static struct region bounds_of(const struct card *card)
{
    const struct catalogue_row *row = card_row(card);
    if (card->label)
        return labels_find(card->labels, card->label)->bounds;
    return row->has_bounds ? row->bounds : region_grow(&row->bounds, UNKNOWN_REACH, card->cube->shape);
}

/* A source outside the cube has its card shown beside the whole field. */
static struct scene scene_at(struct itinerary *itinerary, const struct card *card)
{
    const struct stage *stage = itinerary->stage;
    struct scene scene = stage->scene;
    scene.look.depth = field_depth(itinerary);
    /* The mask is what is being judged, so the first source brings it out. */
    if (card && !*scene.source && scene.look.mask == MASK_OFF && stage->content->layers[ROLE_MASK])
        scene.look.mask = MASK_OUTLINE;
    if (card)
        g_snprintf(scene.source, sizeof scene.source, "%" G_GINT64_FORMAT, card_row(card)->id);
    if (card && !card_row(card)->is_outside) {
        struct region bounds = bounds_of(card);
        framing_crop(&scene.look, cube_of(stage), &bounds, scene.look.depth);
        stage_aim_at_crop(stage, &scene);
    } else {
        frame_field(&scene, stage);
    }
    return scene;
}

static bool is_card_of(const struct card *card, const struct roster *roster, int row)
{
    return card && card->row == row && card->catalogue == roster->catalogue && card->labels == roster->labels &&
           !card->progress.cancelled;
}

static struct card *find_or_start_card(struct itinerary *itinerary, const struct roster *roster, int row)
{
    for (guint i = 0; i < itinerary->cards->len; i++)
        if (is_card_of(itinerary->cards->pdata[i], roster, row))
            return itinerary->cards->pdata[i];
    struct card *card =
        card_start(roster->desc.content->layers[ROLE_FIRST]->cube, roster->catalogue, roster->labels, row);
    g_ptr_array_add(itinerary->cards, card);
    return card;
}

static void let_go_of_cards(struct itinerary *itinerary)
{
    for (guint i = itinerary->cards->len; i-- > 0;) {
        struct card *card = itinerary->cards->pdata[i];
        bool is_wanted = false;
        for (int stop = 0; stop < MOST_STOPS; stop++)
            is_wanted |= itinerary->stops[stop].card == card;
        if (!is_wanted && card_is_done(card))
            g_ptr_array_remove_index_fast(itinerary->cards, i);
        else if (!is_wanted)
            card_cancel(card);
    }
}

static void plan(struct itinerary *itinerary, const struct roster *roster, const int rows[MOST_STOPS])
{
    for (int i = 0; i < MOST_STOPS; i++) {
        struct stop *stop = &itinerary->stops[i];
        stop->row = roster ? rows[i] : STOP_NOWHERE;
        stop->card = stop->row >= 0 ? find_or_start_card(itinerary, roster, stop->row) : NULL;
        if (stop->row != STOP_NOWHERE)
            stop->scene = scene_at(itinerary, stop->card);
    }
    itinerary->look = itinerary->stage->scene.look;
    preload_retry(itinerary->preload);
}

static bool has_settled(struct itinerary *itinerary, const struct roster *roster)
{
    const struct look *look = &itinerary->stage->scene.look;
    if (!look_equal(look, &itinerary->latest_look) || roster->labels != itinerary->latest_labels)
        itinerary->changed_s = clock_now_s();
    itinerary->latest_look = *look;
    itinerary->latest_labels = roster->labels;
    return clock_now_s() - itinerary->changed_s >= SETTLE_S;
}

static bool needs_plan(struct itinerary *itinerary, const struct roster *roster, const int rows[MOST_STOPS],
                       bool is_urgent)
{
    if (!roster)
        return true;
    bool is_outdated = !look_equal(&itinerary->look, &itinerary->stage->scene.look);
    bool has_other_data = !data_key_equal(&itinerary->look.data, &itinerary->stage->scene.look.data);
    for (int i = 0; i < MOST_STOPS; i++) {
        const struct stop *stop = &itinerary->stops[i];
        if (stop->row != rows[i])
            return true;
        is_outdated |= stop->card && !is_card_of(stop->card, roster, stop->row);
    }
    return (has_settled(itinerary, roster) || is_urgent || has_other_data) && is_outdated;
}

enum step itinerary_advance(struct itinerary *itinerary, const struct roster *roster, const int stops[MOST_STOPS],
                            bool is_urgent, double deadline_s)
{
    if (needs_plan(itinerary, roster, stops, is_urgent))
        plan(itinerary, roster, stops);
    let_go_of_cards(itinerary);
    bool is_measuring = false;
    for (const struct stop *stop = itinerary->stops; stop < itinerary->stops + MOST_STOPS; stop++) {
        if (stop->row != STOP_NOWHERE)
            preload_want(itinerary->preload, &stop->scene);
        is_measuring |= stop->card && !card_is_done(stop->card);
    }
    struct error told_on_arrival;
    enum step step = preload_advance(itinerary->preload, deadline_s, &told_on_arrival);
    return step == STEP_FAILED ? STEP_WORKED : step == STEP_DONE && is_measuring ? STEP_WAITING : step;
}

static const struct stop *find_stop(const struct itinerary *itinerary, int row)
{
    for (const struct stop *stop = itinerary->stops; stop < itinerary->stops + MOST_STOPS; stop++)
        if (stop->row == row)
            return stop;
    return NULL;
}

struct card *itinerary_card(const struct itinerary *itinerary, const struct roster *roster, int row)
{
    const struct stop *stop = find_stop(itinerary, row);
    return stop && is_card_of(stop->card, roster, row) && card_is_done(stop->card) ? stop->card : NULL;
}

/* The crop changes at once, and the camera follows. In a headset nothing is seen to move: the next source takes the
 * place of the last, wherever the wearer has put that. */
static void set_off(struct stage *stage, const struct scene *goal)
{
    bool is_to_source = goal->look.focus == TOGGLE_ON;
    struct scene departure = stage->scene;
    departure.camera.target[2] *= goal->look.depth / departure.look.depth;
    if (!is_to_source || departure.look.focus == TOGGLE_OFF)
        memset(departure.camera.offset_m, 0, sizeof departure.camera.offset_m);
    if (is_to_source)
        framing_depart(&departure.camera, &goal->camera);
    memcpy(departure.look.crop, goal->look.crop, sizeof goal->look.crop);
    departure.look.mask = goal->look.mask;
    departure.look.focus = goal->look.focus;
    departure.look.depth = goal->look.depth;
    g_strlcpy(departure.source, goal->source, sizeof departure.source);
    stage_edit(stage, &departure);
    stage_fly(stage, goal, stage->presenter->is_in_headset ? 0 : stage->scene.review_flight_s);
}

enum step itinerary_go(struct itinerary *itinerary, struct stage *stage, const struct roster *roster, int stop,
                       struct error *err)
{
    const struct stop *found = find_stop(itinerary, stop);
    if (!found || (stop >= 0 && !itinerary_card(itinerary, roster, stop)))
        return STEP_WAITING;
    STEP_THROUGH(preload_state(itinerary->preload, &found->scene.look, err));
    struct scene goal = scene_at(itinerary, found->card);
    set_off(stage, &goal);
    itinerary->framed_depth = goal.look.depth;
    return STEP_DONE;
}

bool itinerary_is_at_field(const struct stage *stage)
{
    struct scene now = snapshot_take(stage).scene, field = now;
    frame_field(&field, stage);
    return scene_equal(&now, &field);
}

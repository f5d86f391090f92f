/* The orders that go to a source or to the field, and those that judge a source. */
#include "catalogue/of_mask.h"
#include "control/player/player.h"
#include "control/review/orders.h"
#include "scene/look.h"

static int find_row(const struct stage *stage, int64_t id, struct error *err)
{
    int row = catalogue_find(stage->review->records.roster->catalogue, id);
    if (row < 0)
        error_set(err, "there is no source %" G_GINT64_FORMAT, id);
    return row;
}

static void aim(const struct stage *stage, struct order *order, int row)
{
    order->goal = stage->review->records.roster->catalogue->rows[row].id;
    order->has_goal = true;
}

int order_stop(const struct order *order, const struct roster *roster)
{
    if (!order || !order->has_goal || !order->moves || !roster)
        return STOP_NOWHERE;
    return order->goes_to_field ? STOP_FIELD : catalogue_find(roster->catalogue, order->goal);
}

static enum step leave(struct stage *stage, struct order *order, struct error *err)
{
    struct review *review = stage->review;
    const struct roster *roster = review_roster(stage);
    int stop = order_stop(order, roster);
    if (stop == STOP_NOWHERE || order->generation != review->records.generation)
        return step_of(error_set(err, order->moves ? "the source has gone meanwhile" : "cancelled"));
    STEP_THROUGH(itinerary_go(review->itinerary, stage, roster, stop, err));
    order->has_left = true;
    order->left_frame = stage->presenter->frame;
    if (!order->has_recorded && !order->goes_to_field)
        order_record(stage, order, (struct verdicts_change){.place = &order->goal});
    return STEP_DONE;
}

static enum step travel(struct stage *stage, struct order *order, struct error *err)
{
    if (!order->has_left)
        STEP_THROUGH(leave(stage, order, err));
    return order->moves && stage->review->shown.frame <= order->left_frame ? STEP_WAITING : STEP_DONE;
}

/* A place that cannot be saved is worth a warning, but looking goes on. */
static enum step visit(struct stage *stage, struct order *order, struct error *err)
{
    STEP_THROUGH(travel(stage, order, err));
    enum step saving = order_await_disk(order, err);
    if (saving == STEP_FAILED)
        stage_tell(stage, err->message);
    if (saving != STEP_WAITING)
        order->value = json_integer(order->goal);
    return saving == STEP_WAITING ? saving : STEP_DONE;
}

static enum step await_start(struct stage *stage, struct order *order, struct error *err)
{
    STEP_THROUGH(order_await_turn(stage, order, err));
    enum step opening = order->is_guests ? STEP_DONE : order_await_file(stage, order, NULL, err);
    if (opening == STEP_FAILED)
        order->news = *err;
    return opening == STEP_WAITING ? opening : order_await_same_sources(stage, order, err);
}

static bool refuse_step(const struct roster *roster, int row, int direction, struct error *err)
{
    if (row < 0 || !roster->listed->len)
        return error_set(err, roster->listed->len ? "every source in the list lies outside the cube"
                                                  : "no source is in the list");
    if (direction < 0)
        return error_set(err, "that was the first source");
    int open = roster->undecided;
    return open ? error_set(err, "that was the last source; %d in the cube still lack%s a verdict", open,
                            open == 1 ? "s" : "")
                : error_set(err, "that was the last source, and all in the cube have a verdict");
}

enum step order_step(struct stage *stage, struct order *order, struct error *err)
{
    if (!order->has_goal) {
        STEP_THROUGH(await_start(stage, order, err));
        const struct review *review = stage->review;
        int from = review_row(stage);
        int row = from < 0 ? review_starting_row(review)
                           : roster_step(review->records.roster, from, order->direction, review->judged);
        if (row < 0)
            return step_of(refuse_step(review->records.roster, from, order->direction, err));
        aim(stage, order, row);
    }
    return visit(stage, order, err);
}

enum step order_source(struct stage *stage, struct order *order, struct error *err)
{
    if (!order->has_goal) {
        STEP_THROUGH(await_start(stage, order, err));
        const struct roster *roster = stage->review->records.roster;
        int row = order->direction ? roster_step(roster, -1, order->direction, NULL) : find_row(stage, order->id, err);
        if (row < 0)
            return step_of(order->direction && refuse_step(roster, row, order->direction, err));
        aim(stage, order, row);
    }
    return visit(stage, order, err);
}

enum step order_review(struct stage *stage, struct order *order, struct error *err)
{
    if (!order->has_goal) {
        STEP_THROUGH(order_await_turn(stage, order, err));
        STEP_THROUGH(order_await_file(stage, order, order->text, err));
        int row = review_starting_row(stage->review);
        if (row >= 0)
            aim(stage, order, row);
    }
    if (order->has_goal)
        STEP_THROUGH(visit(stage, order, err));
    json_decref(order->value);
    order->value = review_status_json(stage);
    return STEP_DONE;
}

enum step order_field(struct stage *stage, struct order *order, struct error *err)
{
    if (!order->has_goal) {
        STEP_THROUGH(order_await_turn(stage, order, err));
        int row = review_row(stage);
        bool returns = order->direction ? order->direction < 0 : row >= 0 && itinerary_is_at_field(stage);
        if (returns && row < 0)
            return step_of(error_set(err, "no source is in hand"));
        if (returns)
            aim(stage, order, row);
        order->goes_to_field = !returns;
        order->has_goal = order->has_recorded = true;
    }
    STEP_THROUGH(travel(stage, order, err));
    order->value = json_boolean(order->goes_to_field);
    return STEP_DONE;
}

bool orders_check_shown(const struct stage *stage, int64_t id, struct error *err)
{
    const struct roster *roster = review_roster(stage);
    int row = review_row(stage);
    if (row < 0 || roster->catalogue->rows[row].id != id || !player_is_settled(stage->player) ||
        strcmp(stage->review->shown.source, stage->scene.source) != 0)
        return error_set(err, "source %" G_GINT64_FORMAT " is not on display", id);
    const struct catalogue_row *source = &roster->catalogue->rows[row];
    const struct label_source *masked =
        roster->labels ? catalogue_source(roster->catalogue, row, roster->labels) : NULL;
    struct region crop = look_crop(&stage->scene.look, stage->content->layers[ROLE_FIRST]->cube);
    struct region seen = region_overlap(&crop, masked ? &masked->bounds : &source->bounds);
    return source->is_outside || region_voxels(&seen) ||
           error_set(err, "source %" G_GINT64_FORMAT " lies outside the crop, so it is not on display", id);
}

/* The verdict and the next source's place go to disk as one. */
static enum step record_verdict(struct stage *stage, struct order *order, struct error *err)
{
    struct review *review = stage->review;
    STEP_THROUGH(order_await_file(stage, order, NULL, err));
    if (!orders_check_shown(stage, order->id, err))
        return STEP_FAILED;
    int next = roster_step(review->records.roster, review_row(stage), 1, NULL);
    if (next >= 0)
        aim(stage, order, next);
    g_hash_table_add(review->judged, g_memdup2(&order->id, sizeof order->id));
    order_record(stage, order,
                 (struct verdicts_change){.id = order->id,
                                          .verdict = &order->verdict,
                                          .note = order->text,
                                          .place = next >= 0 ? &order->goal : &order->id});
    return STEP_DONE;
}

/* A key has no reply to tell it that its verdict is safe. */
static void note_verdict(const struct stage *stage, struct order *order)
{
    const struct roster *roster = review_roster(stage);
    if (!order->has_goal && roster)
        refuse_step(roster, 0, 1, &order->news);
    else if (!order->ticket && !*order->news.message)
        error_set(&order->news, "saved");
    if (*order->news.message)
        error_prefix(&order->news, "source %" G_GINT64_FORMAT ", %s", order->id, verdict_word(order->verdict));
}

/* Once the verdict is on disk nothing refuses it, not even a move that fails. */
enum step order_verdict(struct stage *stage, struct order *order, struct error *err)
{
    if (!order->has_recorded)
        STEP_THROUGH(record_verdict(stage, order, err));
    STEP_THROUGH(order_await_disk(order, err));
    enum step move = order->has_goal && order->moves ? travel(stage, order, err) : STEP_DONE;
    if (move == STEP_FAILED) {
        order->news = *err;
        order->moves = false;
    }
    if (move == STEP_WAITING || order_await_records(stage, err) == STEP_WAITING)
        return STEP_WAITING;
    note_verdict(stage, order);
    order->value = json_pack("{sI ss so}", "id", (json_int_t)order->id, "verdict", verdict_word(order->verdict), "next",
                             order->has_left ? json_integer(order->goal) : json_null());
    return STEP_DONE;
}

enum step order_note(struct stage *stage, struct order *order, struct error *err)
{
    if (!order->has_recorded) {
        STEP_THROUGH(order_await_file(stage, order, NULL, err));
        if (find_row(stage, order->id, err) < 0)
            return STEP_FAILED;
        order_record(stage, order, (struct verdicts_change){.id = order->id, .note = order->text});
    }
    STEP_THROUGH(order_await_disk(order, err));
    order->value = json_integer(order->id);
    return STEP_DONE;
}

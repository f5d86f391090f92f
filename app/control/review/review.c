#include "base/clock.h"
#include "control/exhibit/unattended.h"
#include "control/player/player.h"
#include "control/review/orders.h"
#include "scene/look.h"

struct review *review_create(const struct stage *stage)
{
    struct review *review = g_new0(struct review, 1);
    review->itinerary = itinerary_create(stage);
    review->judged = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    review->told_card = json_null();
    return review;
}

const struct roster *review_roster(const struct stage *stage)
{
    const struct records *records = &stage->review->records;
    return records_are_of(records, stage->content) ? records->roster : NULL;
}

int review_row(const struct stage *stage)
{
    const struct roster *roster = review_roster(stage);
    return roster ? card_row_of_scene(&stage->scene, roster->catalogue) : -1;
}

int review_starting_row(const struct review *review)
{
    const struct records *records = &review->records;
    struct verdicts_summary saved =
        records->verdicts ? verdicts_summary(records->verdicts) : (struct verdicts_summary){0};
    int row = saved.has_place ? catalogue_find(records->roster->catalogue, saved.place) : -1;
    return row >= 0 ? row : roster_step(records->roster, -1, 1, NULL);
}

static void finish_order(struct stage *stage, struct order *order, const struct error *failure)
{
    if (!failure && order->letter)
        server_reply_text(stage->server, order->ticket, letter_text(order->letter));
    else if (!failure)
        server_reply(stage->server, order->ticket, g_steal_pointer(&order->value));
    else if (order->ticket)
        server_refuse(stage->server, order->ticket, failure->message);
    else
        stage_tell(stage, failure->message);
    if (!failure && *order->news.message)
        stage_tell(stage, order->news.message);
    receipt_release(order->receipt);
    letter_destroy(order->letter);
    json_decref(order->value);
    g_free(order->text);
    g_free(order);
}

static enum step run_orders(struct stage *stage)
{
    struct review *review = stage->review;
    bool is_wanted = review->orders.length || *stage->scene.source;
    enum step step = records_advance(&review->records, stage, is_wanted);
    if (review->judged_generation != review->records.generation)
        g_hash_table_remove_all(review->judged);
    review->judged_generation = review->records.generation;
    for (struct order *order; (order = g_queue_peek_head(&review->orders));) {
        struct error err;
        enum step outcome = order->work(stage, order, &err);
        if (outcome == STEP_WAITING)
            return outcome;
        finish_order(stage, g_queue_pop_head(&review->orders), outcome == STEP_FAILED ? &err : NULL);
    }
    return step;
}

/* The goal or the source in hand, then what lies ahead and behind. Before any is in hand, the one to start with. */
static void list_stops(const struct stage *stage, const struct roster *roster, int stops[MOST_STOPS])
{
    const struct review *review = stage->review;
    int goal = order_stop(review->orders.head ? review->orders.head->data : NULL, roster), row = review_row(stage);
    int centre = goal >= 0 ? goal : row;
    int ahead = centre < 0 ? review_starting_row(review) : roster_step(roster, centre, 1, review->judged);
    stops[0] = goal == STOP_NOWHERE ? row : goal;
    stops[1] = ahead;
    stops[2] = centre < 0 ? STOP_NOWHERE : roster_step(roster, centre, -1, review->judged);
    stops[3] = centre < 0 || ahead < 0 ? STOP_NOWHERE : roster_step(roster, ahead, 1, NULL);
    stops[4] = row;
}

/* A show that merely has a catalogue in it is spared the work. */
static enum step prepare_stops(struct stage *stage, double deadline_s)
{
    struct review *review = stage->review;
    const struct order *order = g_queue_peek_head(&review->orders);
    bool is_idle = !order && !*stage->scene.source && (stage->player->show || !review_takes_clicker(stage));
    const struct roster *roster = is_idle ? NULL : review_roster(stage);
    int stops[MOST_STOPS];
    if (roster)
        list_stops(stage, roster, stops);
    return itinerary_advance(review->itinerary, roster, stops, order && (order->moves || order->work == order_card),
                             deadline_s);
}

static bool is_arriving(const struct review *review)
{
    const struct order *order = review->orders.head ? review->orders.head->data : NULL;
    return order && order->has_left && review->shown.frame <= order->left_frame;
}

enum step review_advance(struct stage *stage, double deadline_s)
{
    enum step orders = run_orders(stage), stops = STEP_DONE;
    /* The frame that shows a new source comes before any work on the ones after it. */
    if (!is_arriving(stage->review)) {
        stops = prepare_stops(stage, deadline_s);
        orders = run_orders(stage);
    }
    exports_advance(stage, false);
    enum step news = review_publish(stage);
    return stops != STEP_DONE ? stops : orders != STEP_DONE ? orders : news;
}

static bool shows_crop(const struct subject *subject, const struct look *look)
{
    struct region shown = look_crop(&subject->asked, subject_cube(subject)),
                  wanted = look_crop(look, subject_cube(subject));
    return memcmp(&shown, &wanted, sizeof shown) == 0;
}

void review_note_frame(struct stage *stage)
{
    struct review *review = stage->review;
    const struct subject *subject = stage->presenter->shown.subject;
    const struct look *look = &stage->scene.look;
    if (!subject || subject->desc.content != stage->content || !shows_crop(subject, look))
        return;
    if (strcmp(review->shown.source, review->told_source) != 0) {
        g_strlcpy(review->shown.source, review->told_source, sizeof review->shown.source);
        review->shown.since_s = clock_now_s();
    }
    review->shown.frame = stage->presenter->frame;
    if (!review->orders.length)
        return;
    run_orders(stage);
    /* A screenshot may follow their replies before the next turn has published anything. */
    review_publish(stage);
}

void review_refresh(struct review *review)
{
    review->is_stale = true;
}

bool review_is_moving(const struct review *review, uint64_t serial)
{
    for (const GList *link = review->orders.head; link; link = link->next) {
        const struct order *order = link->data;
        if (order->moves && order->serial < serial)
            return true;
    }
    return false;
}

int review_cancel_moves(struct review *review)
{
    int count = 0;
    for (const GList *link = review->orders.head; link; link = link->next) {
        struct order *order = link->data;
        count += order->moves;
        order->moves = false;
    }
    return count;
}

bool review_takes_clicker(const struct stage *stage)
{
    return !stage->player->show && stage->content &&
           (stage->content->catalogue || *stage->scene.source || stage->review->records.verdicts);
}

bool review_takes_buttons(const struct stage *stage)
{
    double time_s;
    return review_row(stage) >= 0 && !unattended_is_on(stage) && !player_playing(stage->player, &time_s);
}

void review_destroy(struct stage *stage)
{
    struct review *review = stage->review;
    review_cancel_moves(review);
    for (struct order *order; (order = g_queue_peek_head(&review->orders)); g_usleep(1000)) {
        if (!stage->content || order->work == order_card)
            finish_order(stage, g_queue_pop_head(&review->orders), &(struct error){"the renderer is quitting"});
        else
            run_orders(stage);
        exports_advance(stage, true);
    }
    exports_advance(stage, true);
    g_clear_pointer(&stage->presenter->card, card_release);
    g_clear_pointer(&stage->presenter->tally, tally_release);
    itinerary_destroy(review->itinerary);
    records_clear(&review->records);
    g_hash_table_unref(review->judged);
    letter_destroy(review->letter);
    json_decref(review->told_card);
    g_clear_pointer(&stage->review, g_free);
}

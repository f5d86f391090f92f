/* What the review has been told to do. Orders run one at a time, and each replies to its ticket when it ends. */
#pragma once

#include "control/review/state.h"

struct order;
/* Called in each turn until it is done or has failed, so each of its stages notes in the order that it has passed. */
typedef enum step order_work(struct stage *stage, struct order *order, struct error *err);

struct order {
    order_work *work;
    uint64_t ticket, serial;
    bool is_guests; /* it came by OSC or from a visitor, so it writes nothing */
    bool moves;     /* it will change the source on display, unless it is called off */
    int generation; /* of the records, when it was given */

    /* What the command's words said. */
    bool has_id;
    int64_t id;
    enum verdict verdict;
    char *text; /* may be NULL */
    int direction, first, count;

    bool is_ready, has_asked, has_recorded, has_goal, has_left;
    bool goes_to_field;
    int64_t goal;
    uint64_t left_frame;
    struct receipt *receipt;
    json_t *value;
    struct letter *letter; /* in place of a value that is large */
    struct error news;     /* told after the reply, which would hide it in a console; may be empty */
};

order_work order_review, order_step, order_source, order_field, order_verdict, order_note, order_sort, order_filter,
    order_sources, order_card, order_export;

/* Fails unless the source is the one that the audience has before it. */
bool orders_check_shown(const struct stage *stage, int64_t id, struct error *err);
/* Where the order is going, as an itinerary's stop. */
int order_stop(const struct order *order, const struct roster *roster);

/* The stages that orders share, in orders.c. */
static inline enum step step_of(bool ok)
{
    return ok ? STEP_DONE : STEP_FAILED;
}

enum step order_await_records(const struct stage *stage, struct error *err);
/* An order is about whatever the loads before it will bring. A card or an export waits for edits of the mask too. */
enum step order_await_turn(const struct stage *stage, struct order *order, struct error *err);
enum step order_await_same_sources(const struct stage *stage, const struct order *order, struct error *err);
enum step order_await_request(const struct stage *stage, const struct order *order, struct error *err);
/* Starts the review if it has not started. */
enum step order_await_file(struct stage *stage, struct order *order, const char *file, struct error *err);
void order_record(struct stage *stage, struct order *order, struct verdicts_change change);
enum step order_await_disk(const struct order *order, struct error *err);

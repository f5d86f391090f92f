/* The orders that arrange, report and export the list. */
#include "control/review/orders.h"

static enum step arrange(struct stage *stage, struct order *order, bool sorts, struct error *err)
{
    struct records *records = &stage->review->records;
    STEP_THROUGH(order_await_turn(stage, order, err));
    if (!order->has_asked) {
        struct arrangement wanted = records->roster->desc.arrangement;
        *(sorts ? &wanted.sort : &wanted.filter) = order->text ? order->text : "";
        wanted.descending = sorts ? order->direction < 0 : wanted.descending;
        records_arrange(records, wanted);
        order->has_asked = true;
    }
    if (!order->has_recorded) {
        STEP_THROUGH(order_await_request(stage, order, err));
        struct arrangement now = records->roster->desc.arrangement;
        g_hash_table_remove_all(stage->review->judged);
        order_record(stage, order,
                     (struct verdicts_change){.sort = now.sort, .filter = now.filter, .descending = now.descending});
        order->value = json_integer(records->roster->listed->len);
    }
    return order_await_disk(order, err);
}

enum step order_sort(struct stage *stage, struct order *order, struct error *err)
{
    return arrange(stage, order, true, err);
}

enum step order_filter(struct stage *stage, struct order *order, struct error *err)
{
    return arrange(stage, order, false, err);
}

enum step order_sources(struct stage *stage, struct order *order, struct error *err)
{
    STEP_THROUGH(order_await_turn(stage, order, err));
    if (!order->letter)
        order->letter = letter_start(review_sources_json(stage, order->first, order->count));
    return letter_text(order->letter) ? STEP_DONE : STEP_WAITING;
}

static enum step start_card_letter(const struct stage *stage, struct order *order, struct error *err)
{
    const struct review *review = stage->review;
    STEP_THROUGH(order_await_records(stage, err));
    int row = review_row(stage);
    if (row < 0 && *stage->scene.source)
        return step_of(error_set(err, "there is no source %s", stage->scene.source));
    const struct card *card = row < 0 ? NULL : itinerary_card(review->itinerary, review->records.roster, row);
    if (row >= 0 && !card)
        return STEP_WAITING;
    order->letter = letter_start(review_card_json(review, card));
    return STEP_DONE;
}

enum step order_card(struct stage *stage, struct order *order, struct error *err)
{
    STEP_THROUGH(order_await_turn(stage, order, err));
    if (!order->letter)
        STEP_THROUGH(start_card_letter(stage, order, err));
    return letter_text(order->letter) ? STEP_DONE : STEP_WAITING;
}

enum step order_export(struct stage *stage, struct order *order, struct error *err)
{
    STEP_THROUGH(order_await_turn(stage, order, err));
    if (!order->text)
        STEP_THROUGH(order_await_file(stage, order, NULL, err));
    if (!exports_start(stage, order->ticket, order->text, err))
        return STEP_FAILED;
    order->ticket = 0;
    return STEP_DONE;
}

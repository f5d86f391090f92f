#include "control/review/orders.h"

#include "base/file.h"
#include "control/tasks/tasks.h"

enum step order_await_records(const struct stage *stage, struct error *err)
{
    return records_await(&stage->review->records, stage, err);
}

enum step order_await_turn(const struct stage *stage, struct order *order, struct error *err)
{
    if (order->is_ready)
        return STEP_DONE;
    if (tasks_hold_up(stage, order->serial, order->work == order_card || order->work == order_export))
        return STEP_WAITING;
    STEP_THROUGH(order_await_records(stage, err));
    order->generation = stage->review->records.generation;
    order->is_ready = true;
    return STEP_DONE;
}

enum step order_await_same_sources(const struct stage *stage, const struct order *order, struct error *err)
{
    STEP_THROUGH(order_await_records(stage, err));
    return step_of(order->generation == stage->review->records.generation ||
                   error_set(err, "other sources have been opened meanwhile"));
}

enum step order_await_request(const struct stage *stage, const struct order *order, struct error *err)
{
    STEP_THROUGH(order_await_same_sources(stage, order, err));
    *err = stage->review->records.refusal;
    return step_of(!*err->message);
}

enum step order_await_file(struct stage *stage, struct order *order, const char *file, struct error *err)
{
    struct records *records = &stage->review->records;
    if (!order->has_asked) {
        STEP_THROUGH(order_await_same_sources(stage, order, err));
        if (records->verdicts && (!file || file_same(file, verdicts_summary(records->verdicts).path)))
            return STEP_DONE;
        records_open(records, file ? file : records->file);
        order->has_asked = true;
    }
    return order_await_request(stage, order, err);
}

void order_record(struct stage *stage, struct order *order, struct verdicts_change change)
{
    struct verdicts *verdicts = stage->review->records.verdicts;
    order->has_recorded = true;
    if (verdicts && !order->is_guests)
        order->receipt = verdicts_record(verdicts, &change);
}

enum step order_await_disk(const struct order *order, struct error *err)
{
    enum saving saving = order->receipt ? receipt_state(order->receipt, err) : SAVING_DONE;
    return saving == SAVING_WAITS ? STEP_WAITING : step_of(saving == SAVING_DONE);
}

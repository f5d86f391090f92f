/* The review's commands: each reads its words into an order. */
#include "base/clock.h"
#include "base/file.h"
#include "base/text.h"
#include "control/exhibit/unattended.h"
#include "control/review/orders.h"
#include "control/tasks/tasks.h"

enum { MOST_ORDERS = 1000, USUAL_ROWS = 100, MOST_ROWS = 1000 };
/* Nobody has looked at a source and decided in less. */
static const double LEAST_LOOK_S = 0.3;

/* Takes over the order's text. */
static bool give(struct call *call, struct order order, struct error *err)
{
    struct review *review = call->stage->review;
    if (review->orders.length >= MOST_ORDERS) {
        g_free(order.text);
        return error_set(err, "%d commands of the review are waiting already", MOST_ORDERS);
    }
    order.ticket = call->ticket;
    order.serial = ++call->stage->last_serial;
    order.is_guests = call->is_remote || (!call->ticket && unattended_is_on(call->stage));
    order.generation = review->records.generation;
    g_queue_push_tail(&review->orders, g_memdup2(&order, sizeof order));
    return call->is_deferred = true;
}

/* NULL if there are no words. */
static char *joined(char *const *words)
{
    return *words ? g_strjoinv(" ", (char **)words) : NULL;
}

bool command_review(struct call *call, struct error *err)
{
    g_autofree char *path = call->count ? file_absolute(call->arguments[0]) : NULL;
    if (path && strlen(path) >= SOURCE_BYTES)
        return error_set(err, "a review file's name can have at most %d bytes", SOURCE_BYTES - 1);
    return give(call, (struct order){order_review, .moves = true, .text = g_steal_pointer(&path)}, err);
}

bool command_next(struct call *call, struct error *err)
{
    return give(call, (struct order){order_step, .moves = true, .direction = 1}, err);
}

bool command_previous(struct call *call, struct error *err)
{
    return give(call, (struct order){order_step, .moves = true, .direction = -1}, err);
}

bool command_source(struct call *call, struct error *err)
{
    struct order order = {order_source, .moves = true};
    const char *word = call->arguments[0];
    order.direction = g_ascii_strcasecmp(word, "first") == 0 ? 1 : g_ascii_strcasecmp(word, "last") == 0 ? -1 : 0;
    if (!order.direction && !whole_parse(word, &order.id))
        return error_set(err, "source takes an id, first or last, not '%.200s'; filter finds a name", word);
    return give(call, order, err);
}

bool command_field(struct call *call, struct error *err)
{
    bool is_on = false;
    if (!command_read_switch(call, &is_on, err))
        return false;
    g_clear_pointer(&call->value, json_decref);
    return give(call, (struct order){order_field, .moves = true, .direction = !call->count ? 0 : is_on ? 1 : -1}, err);
}

/* Without "for ID", it is the source on display now, and never one that comes up later. */
static bool read_subject(const struct stage *stage, char *const **words, struct order *order, struct error *err)
{
    order->has_id =
        (*words)[0] && g_str_equal((*words)[0], "for") && (*words)[1] && whole_parse((*words)[1], &order->id);
    *words += order->has_id ? 2 : 0;
    if (tasks_are_loading(stage))
        return error_set(err, "nothing was recorded, since other data is loading");
    if (order->has_id)
        return true;
    if (review_is_moving(stage->review, UINT64_MAX))
        return error_set(err, "nothing was recorded, since another source is on its way");
    return whole_parse(stage->scene.source, &order->id) || error_set(err, "no source is in hand; next goes to one");
}

static bool read_note(char *const *words, struct order *order, struct error *err)
{
    g_autofree char *note = joined(words);
    if (note && strlen(note) > NOTE_MAX_BYTES)
        return error_set(err, "a note can have at most %d bytes", NOTE_MAX_BYTES);
    order->text = g_steal_pointer(&note);
    return true;
}

static bool check_seen(const struct stage *stage, int64_t id, struct error *err)
{
    if (!orders_check_shown(stage, id, err))
        return false;
    return (!review_is_moving(stage->review, UINT64_MAX) &&
            clock_now_s() - stage->review->shown.since_s >= LEAST_LOOK_S) ||
           error_set(err, "nothing was recorded, since that looked like a double press");
}

static bool give_verdict(struct call *call, bool is_press, struct error *err)
{
    struct order order = {order_verdict, .moves = true};
    char *const *rest = call->arguments + 1;
    return verdict_parse(call->arguments[0], &order.verdict, err) && read_subject(call->stage, &rest, &order, err) &&
           (!is_press || check_seen(call->stage, order.id, err)) && read_note(rest, &order, err) &&
           give(call, order, err);
}

bool command_verdict(struct call *call, struct error *err)
{
    return give_verdict(call, !call->ticket, err);
}

bool command_judge(struct call *call, struct error *err)
{
    return give_verdict(call, true, err);
}

bool command_note(struct call *call, struct error *err)
{
    struct order order = {.work = order_note};
    char *const *rest = call->arguments;
    if (!read_subject(call->stage, &rest, &order, err) || !read_note(rest, &order, err))
        return false;
    return order.text ? give(call, order, err) : error_set(err, "the note is missing; \"\" removes one");
}

bool command_sort(struct call *call, struct error *err)
{
    const char *way = call->count == 2 ? call->arguments[1] : "up";
    bool is_down = g_ascii_strcasecmp(way, "down") == 0;
    if (!is_down && g_ascii_strcasecmp(way, "up") != 0)
        return error_set(err, "a column is sorted up or down, not '%.200s'", way);
    return give(call, (struct order){order_sort, .text = g_strdup(call->arguments[0]), .direction = is_down ? -1 : 1},
                err);
}

bool command_filter(struct call *call, struct error *err)
{
    return give(call, (struct order){order_filter, .text = joined(call->arguments)}, err);
}

bool command_sources(struct call *call, struct error *err)
{
    gint64 numbers[] = {0, USUAL_ROWS};
    for (int i = 0; i < call->count; i++)
        if (!g_ascii_string_to_signed(call->arguments[i], 10, 0, i ? MOST_ROWS : G_MAXINT, &numbers[i], NULL))
            return error_set(err, "sources takes the first row, from 0, and a count up to %d, not '%.200s'", MOST_ROWS,
                             call->arguments[i]);
    return give(call, (struct order){order_sources, .first = (int)numbers[0], .count = (int)numbers[1]}, err);
}

bool command_card(struct call *call, struct error *err)
{
    return give(call, (struct order){.work = order_card}, err);
}

bool command_export(struct call *call, struct error *err)
{
    char *path = call->count ? file_absolute(call->arguments[0]) : NULL;
    return give(call, (struct order){order_export, .text = path}, err);
}

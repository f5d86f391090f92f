#include "console/sources.h"

/* Three screenfuls must be within what one answer may hold. */
enum { RANKS = 4, MOST_WANTED = 333 };

void sources_clear(struct sources *sources)
{
    connection_close(sources->connection);
    json_decref(sources->answer);
    json_decref(sources->asked_about);
    g_free(sources->refusal);
    *sources = (struct sources){0};
}

void sources_want(struct sources *sources, int first, int count)
{
    sources->first = first;
    sources->count = MIN(count, MOST_WANTED);
}

/* A reply counts too, since it comes before the status that tells of its effect. */
static json_t *describe_circumstances(const struct model *model)
{
    const json_t *status = model->status;
    return json_pack("[O? O? O? O? O? I]", json_object_get(status, "review"), json_object_get(status, "sources"),
                     json_object_get(status, "source"), json_object_get(status, "loading"),
                     json_object_get(model->card, "id"), (json_int_t)model->replies);
}

/* With half a screenful to spare, so that rows are there before they scroll in. */
static bool covers_wanted(const struct sources *sources)
{
    return sources->asked_first <= MAX(sources->first - sources->count / 2, 0) &&
           sources->asked_first + sources->asked_count >= sources->first + 3 * sources->count / 2;
}

void sources_ask(struct sources *sources, const struct model *model)
{
    if (!sources->count || !model->status || sources->is_waiting)
        return;
    json_auto_t *circumstances = describe_circumstances(model);
    if (json_equal(circumstances, sources->asked_about) && covers_wanted(sources))
        return;
    struct error err;
    if (!sources->connection && !(sources->connection = connection_open(model->socket_path, &err)))
        return;
    json_decref(sources->asked_about);
    sources->asked_about = json_incref(circumstances);
    sources->asked_first = MAX(sources->first - sources->count, 0);
    sources->asked_count = 3 * sources->count;
    g_autofree char *first = g_strdup_printf("%d", sources->asked_first);
    g_autofree char *count = g_strdup_printf("%d", sources->asked_count);
    connection_send(sources->connection, (char *[]){"sources", first, count, NULL});
    sources->is_waiting = true;
}

static void take_reply(struct sources *sources, const json_t *reply)
{
    json_decref(sources->answer);
    g_free(sources->refusal);
    json_t *value = json_object_get(reply, "value");
    sources->answer = json_is_object(value) ? json_incref(value) : NULL;
    sources->refusal = g_strdup(reply_error(reply));
    sources->is_waiting = false;
}

void sources_update(struct sources *sources, const struct model *model)
{
    if (!sources->connection)
        return;
    bool alive = connection_transfer(sources->connection);
    for (json_t *reply; (reply = connection_take(sources->connection)); json_decref(reply))
        take_reply(sources, reply);
    if (!alive || !model->status)
        sources_clear(sources);
}

const json_t *sources_row(const struct sources *sources, int index)
{
    index -= value_integer(sources->answer, "first");
    return index < 0 ? NULL : json_array_get(json_object_get(sources->answer, "rows"), (size_t)index);
}

int sources_current(const struct sources *sources)
{
    return json_is_integer(json_object_get(sources->answer, "current")) ? value_integer(sources->answer, "current")
                                                                        : -1;
}

GArray *sources_order_columns(const json_t *columns)
{
    GArray *order = g_array_new(false, false, sizeof(size_t));
    for (int rank = 0; rank < RANKS; rank++)
        for (size_t i = 0; i < json_array_size(columns); i++)
            if (value_integer(json_array_get(columns, i), "rank") == rank)
                g_array_append_val(order, i);
    return order;
}

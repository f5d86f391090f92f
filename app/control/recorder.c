#include "control/recorder.h"

#include "base/text.h"
#include "control/player.h"
#include "show/recording.h"

enum { MOST_WAITING = 100 };

struct order {
    uint64_t ticket;
    struct recording *recording;
};

bool recorder_add(struct stage *stage, uint64_t ticket, const char *title, struct error *err)
{
    GQueue *orders = &stage->player->recordings;
    if (!stage->content)
        return error_set(err, "there is no picture to record yet");
    if (orders->length >= MOST_WAITING)
        return error_set(err, "%d cues are waiting to be saved already", MOST_WAITING);
    struct order *order = g_new0(struct order, 1);
    order->ticket = ticket;
    order->recording =
        recording_create(&stage->scene, stage->content->layers[ROLE_FIRST]->dataset, stage->player->show, title);
    g_queue_push_tail(orders, order);
    return true;
}

static void report(struct stage *stage, const struct order *order)
{
    const struct recording *recording = order->recording;
    if (!recording->number) {
        server_refuse(stage->server, order->ticket, recording->err.message);
        return;
    }
    g_autofree char *message = g_strdup_printf("recorded as cue %d of %s", recording->number, recording->path);
    stage_tell(stage, message);
    server_reply(stage->server, order->ticket,
                 json_pack("{so si}", "file", text_json(recording->path), "cue", recording->number));
}

void recorder_advance(struct stage *stage, bool wait)
{
    GQueue *orders = &stage->player->recordings;
    for (struct order *order; (order = g_queue_peek_head(orders)); g_free(g_queue_pop_head(orders))) {
        if (!order->recording->job)
            recording_start(order->recording);
        if (!wait && !job_is_done(order->recording->job))
            return;
        g_clear_pointer(&order->recording->job, job_finish);
        report(stage, order);
        recording_destroy(order->recording);
    }
}

#include "control/reports/preview.h"

#include "base/text.h"
#include "render/thumbnail.h"

/* A new look is prepared between frames, so it may miss the first frame after its command. */
enum { FRAMES_LATER = 2, LONGEST_SIDE = 320, MOST_WAITING = 64 };

struct preview {
    uint64_t ticket;
    int room[2];
    uint64_t frame; /* the earliest that will do; once started, the one copied */
    struct thumbnail thumbnail;
};

bool command_preview(struct call *call, struct error *err)
{
    struct stage *stage = call->stage;
    struct preview preview = {.ticket = call->ticket, .room = {64, 64}};
    if (call->count && !sizes_parse(call->arguments[0], 2, LONGEST_SIDE, preview.room))
        return error_set(err, "a preview's size is like 64x36, and at most %dx%d, not '%.200s'", LONGEST_SIDE,
                         LONGEST_SIDE, call->arguments[0]);
    if (stage->previews.length >= MOST_WAITING)
        return error_set(err, "%d previews are waiting already", MOST_WAITING);
    preview.frame = stage->presenter->frame + FRAMES_LATER;
    g_queue_push_tail(&stage->previews, g_memdup2(&preview, sizeof preview));
    return call->is_deferred = true;
}

static enum step advance(struct stage *stage, struct preview *preview, struct error *err)
{
    const struct presenter *presenter = stage->presenter;
    struct thumbnail *thumbnail = &preview->thumbnail;
    if (presenter->frame < preview->frame)
        return STEP_WAITING;
    if (!thumbnail->fence) {
        preview->frame = presenter->frame;
        bool started = presenter->has_picture ? thumbnail_start(thumbnail, presenter_picture(presenter), preview->room,
                                                                presenter->dimmer, err)
                                              : error_set(err, "there is no picture yet");
        return started ? STEP_WAITING : STEP_FAILED;
    }
    g_autofree uint8_t *pixels = thumbnail_take(thumbnail);
    if (!pixels)
        return STEP_WAITING;
    g_autofree char *text = g_base64_encode(pixels, 3 * (size_t)thumbnail->width * (size_t)thumbnail->height);
    server_reply(stage->server, preview->ticket,
                 json_pack("{sI si si ss}", "frame", (json_int_t)preview->frame, "width", thumbnail->width, "height",
                           thumbnail->height, "pixels", text));
    return STEP_DONE;
}

static void remove_first(struct stage *stage, const char *refusal)
{
    g_autofree struct preview *preview = g_queue_pop_head(&stage->previews);
    if (refusal)
        server_refuse(stage->server, preview->ticket, refusal);
    thumbnail_clear(&preview->thumbnail);
}

/* One at a time, so that a frame costs no more however many consoles are looking. */
void preview_advance(struct stage *stage)
{
    struct error err;
    for (enum step step; stage->previews.head; remove_first(stage, step == STEP_FAILED ? err.message : NULL))
        if ((step = advance(stage, stage->previews.head->data, &err)) == STEP_WAITING)
            return;
}

void preview_abandon(struct stage *stage)
{
    while (stage->previews.head)
        remove_first(stage, "the renderer is quitting");
}

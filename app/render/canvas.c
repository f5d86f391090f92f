#include "render/canvas.h"

static void drop_from(struct canvas *canvas, int first)
{
    for (int i = first; i < canvas->count; i++)
        g_clear_pointer(&canvas->pictures[i], picture_destroy);
    canvas->count = first;
}

void canvas_clear(struct canvas *canvas)
{
    drop_from(canvas, 0);
}

struct picture_desc *canvas_describe(const struct scene *scene, struct venue *venue, const struct target *targets)
{
    struct picture_desc *descs = g_new(struct picture_desc, (size_t)venue_output_count(venue));
    /* A headset's mirror has no target in the frames that it sits out. */
    for (int i = 0; i < venue_output_count(venue); i++)
        descs[i] = picture_describe(scene, &(struct channel){.venue = venue,
                                                             .index = i,
                                                             .width = MAX(targets[i].width, 1),
                                                             .height = MAX(targets[i].height, 1)});
    return descs;
}

bool canvas_fits(const struct canvas *canvas, const struct target *targets)
{
    for (int i = 0; i < canvas->count; i++) {
        const struct channel *channel = &canvas->pictures[i]->desc.channel;
        if (channel->width != targets[i].width || channel->height != targets[i].height)
            return false;
    }
    return true;
}

void canvas_start(struct canvas *canvas, const struct picture_desc *descs, int count)
{
    for (int i = 0; i < count; i++) {
        if (!canvas->pictures[i])
            canvas->pictures[i] = picture_create(canvas->renderer);
        picture_start(canvas->pictures[i], &descs[i]);
    }
    drop_from(canvas, count);
    canvas->next = 0;
}

void canvas_stop(struct canvas *canvas)
{
    for (int i = 0; i < canvas->count; i++)
        picture_stop(canvas->pictures[i]);
}

enum step canvas_advance(void *pointer, struct error *err)
{
    struct canvas *canvas = pointer;
    for (; canvas->next < canvas->count; canvas->next++)
        STEP_THROUGH(picture_advance(canvas->pictures[canvas->next], err));
    return STEP_DONE;
}

bool canvas_draw(struct canvas *canvas, const struct picture_desc *descs, int count, struct error *err)
{
    canvas_start(canvas, descs, count);
    return renderer_work(canvas_advance, canvas, INFINITY, err) == STEP_DONE;
}

bool canvas_output(const struct canvas *canvas, const struct target *targets, double dimmer, struct error *err)
{
    bool ok = true;
    for (int i = 0; i < canvas->count; i++)
        ok = output_picture(canvas->pictures[i], &targets[i], dimmer, err) && ok;
    return ok;
}

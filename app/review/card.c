#include "review/card.h"

#include "base/text.h"
#include "catalogue/of_mask.h"
#include "cube/world.h"

enum { CHANNELS_EITHER_SIDE = 64 };

static void read_through(struct card *card)
{
    struct region line = card_row(card)->bounds;
    int end = MIN(line.start[2] + line.size[2] + CHANNELS_EITHER_SIDE, card->cube->shape[2]);
    int first = MAX(line.start[2] - CHANNELS_EITHER_SIDE, 0), count = end - first;
    line = (struct region){{line.start[0] + line.size[0] / 2, line.start[1] + line.size[1] / 2, first}, {1, 1, count}};
    g_autofree float *values = g_new(float, (size_t)count);
    if (!cube_read(card->cube, &line, values, &card->err))
        return;
    double *numbers = g_new0(double, 3 * (size_t)count);
    card->through = (struct measured_spectrum){first, count, numbers, numbers + count, numbers + 2 * count, ""};
    g_strlcpy(card->through.unit, card->cube->unit, sizeof card->through.unit);
    for (int i = 0; i < count; i++) {
        card->through.spectral[i] = world_depth(card->cube->world, first + i);
        card->through.values[i] = values[i];
    }
}

static void measure(void *context)
{
    struct card *card = context;
    const struct catalogue_row *row = card_row(card);
    const struct label_source *source = card->label ? labels_find(card->labels, card->label) : NULL;
    struct measures_desc desc = {card->cube, card->labels, card->label, source ? source->bounds : row->bounds,
                                 &card->progress};
    if (row->is_outside)
        error_set(&card->err, "it lies outside the cube");
    else if (card->labels && !source)
        error_set(&card->err, "the mask has no source here");
    else if (!source && !row->has_bounds)
        error_set(&card->err, "there is no mask, and the catalogue gives no bounds");
    else
        card->measures = measures_take(&desc, &card->err);
    if (!card->measures && !row->is_outside && !card->progress.cancelled)
        read_through(card);
}

struct card *card_start(struct cube *cube, struct catalogue *catalogue, struct labels *labels, int row)
{
    struct card *card = g_atomic_rc_box_new0(struct card);
    card->cube = cube_ref(cube);
    card->catalogue = catalogue_ref(catalogue);
    card->labels = labels ? labels_ref(labels) : NULL;
    card->row = row;
    const struct label_source *source = labels ? catalogue_source(catalogue, row, labels) : NULL;
    card->label = source ? source->id : 0;
    card->job = job_start(measure, card);
    return card;
}

bool card_is_done(const struct card *card)
{
    return job_is_done(card->job);
}

void card_cancel(struct card *card)
{
    card->progress.cancelled = true;
}

struct card *card_ref(struct card *card)
{
    return card ? g_atomic_rc_box_acquire(card) : NULL;
}

static void clear_card(void *pointer)
{
    struct card *card = pointer;
    card_cancel(card);
    job_finish(card->job);
    measures_destroy(card->measures);
    g_free(card->through.spectral);
    labels_unref(card->labels);
    catalogue_unref(card->catalogue);
    cube_unref(card->cube);
}

void card_release(struct card *card)
{
    if (card)
        g_atomic_rc_box_release_full(card, clear_card);
}

const struct measured_spectrum *card_spectrum(const struct card *card)
{
    return card->measures ? &card->measures->spectrum : card->through.count ? &card->through : NULL;
}

int card_row_of_scene(const struct scene *scene, const struct catalogue *catalogue)
{
    gint64 id;
    return catalogue && whole_parse(scene->source, &id) ? catalogue_find(catalogue, id) : -1;
}

bool card_is_of_scene(const struct card *card, const struct scene *scene, const struct catalogue *catalogue)
{
    return card && card->catalogue == catalogue && card->row == card_row_of_scene(scene, catalogue);
}

struct card *card_of_scene(const struct scene *scene, const struct content *content, struct catalogue *catalogue)
{
    int row = card_row_of_scene(scene, catalogue);
    if (row < 0)
        return NULL;
    struct labels *labels = content_labels(content);
    struct card *card = card_start(content->layers[ROLE_FIRST]->cube, catalogue, labels, row);
    labels_unref(labels);
    return card;
}

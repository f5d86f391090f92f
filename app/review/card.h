/* A card: one row of a catalogue, and what its source measures. A worker does the measuring. */
#pragma once

#include "catalogue/catalogue.h"
#include "cube/labels.h"
#include "cube/measures.h"
#include "show/content.h"

struct card {
    struct cube *cube;
    struct catalogue *catalogue;
    struct labels *labels; /* NULL without a mask */
    int row;
    int64_t label; /* the mask's id for the source, which may not be the row's; 0 if it has none */
    /* These three may be looked at once it is done. */
    struct measures *measures;        /* NULL if nothing could be measured */
    struct error err;                 /* why not */
    struct measured_spectrum through; /* then, the cube's values at the row's position; its count may be 0 */

    struct progress progress;
    struct job *job;
};

/* It never waits. `labels` may be NULL. */
struct card *card_start(struct cube *cube, struct catalogue *catalogue, struct labels *labels, int row);
bool card_is_done(const struct card *card);
/* The worker gives up soon. */
void card_cancel(struct card *card);
/* Both accept NULL. The last release cancels the worker and waits for it. */
struct card *card_ref(struct card *card);
void card_release(struct card *card);

static inline const struct catalogue_row *card_row(const struct card *card)
{
    return &card->catalogue->rows[card->row];
}

/* The measured one, else that through the row's position, else NULL. */
const struct measured_spectrum *card_spectrum(const struct card *card);

/* The row of the scene's source, or -1. The catalogue may be NULL. */
int card_row_of_scene(const struct scene *scene, const struct catalogue *catalogue);
/* Whether the card, which may be NULL, is of that row. */
bool card_is_of_scene(const struct card *card, const struct scene *scene, const struct catalogue *catalogue);
/* Starts the card of that row. NULL if there is none. */
struct card *card_of_scene(const struct scene *scene, const struct content *content, struct catalogue *catalogue);

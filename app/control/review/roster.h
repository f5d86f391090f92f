/* A roster: the sources as they stand at one moment, with the mask's edits, sorted and filtered. A worker makes it. */
#pragma once

#include "review/tally.h"
#include "show/content.h"

/* Neither string is NULL. */
struct arrangement {
    const char *sort, *filter;
    bool descending;
};

struct roster_desc {
    struct content *content;
    struct catalogue *original; /* before any edit */
    struct verdicts *verdicts;  /* may be NULL; must stay open until the roster is done */
    struct arrangement arrangement;
    const struct roster *donor; /* shares what has not changed; may be NULL, and must last until the roster is done */
};

struct roster {
    struct roster_desc desc;
    struct labels *labels; /* as edited; NULL without a mask */
    int verdicts_revision;

    /* Once it is done. After a failure `listed` is NULL. */
    struct catalogue *catalogue;
    GArray *sorted, *listed; /* rows: all of them, and those that pass the filter */
    int *ranks, *places;     /* each row's index in those two; -1 where it is not listed */
    struct standing *standings;
    int undecided; /* rows that steps stop at and that have no verdict, listed or not */
    struct error err;

    struct job *job;
};

/* It keeps its own copy of the arrangement. */
struct roster *roster_start(const struct roster_desc *desc);
void roster_destroy(struct roster *roster); /* Waits for it. Accepts NULL. */

/* The index in the list of a row, which may be -1; -1 if it is not listed. */
static inline int roster_place(const struct roster *roster, int row)
{
    return row < 0 ? -1 : roster->places[row];
}

/* Whether the mask and the verdicts are still as it has them. */
bool roster_is_fresh(const struct roster *roster);

/* The next row inside the cube, after `row` (-1: from the end) in the direction given, that is listed or whose id is in
 * the set `also`, which may be NULL. -1 if there is none. */
int roster_step(const struct roster *roster, int row, int direction, GHashTable *also);

/* As catalogue_change. */
const char *roster_mask_change(const struct roster *roster, int row);

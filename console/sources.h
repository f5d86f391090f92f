/* The part of the renderer's list of sources that is on the screen, and a screenful either side. It has a connection of
 * its own, so that the list scrolls while a slow command is answered. */
#pragma once

#include "console/model.h"

struct sources {
    struct connection *connection;
    json_t *answer;   /* to `sources`; NULL before the first, and after a refusal */
    char *refusal;    /* NULL unless the last answer was one */
    int first, count; /* of the rows that are wanted */

    bool is_waiting;
    int asked_first, asked_count;
    json_t *asked_about; /* all that the answer depends on, as it was then */
};

void sources_clear(struct sources *sources);
/* While no rows are wanted, the renderer is asked for nothing. */
void sources_want(struct sources *sources, int first, int count);
void sources_ask(struct sources *sources, const struct model *model);
void sources_update(struct sources *sources, const struct model *model);

/* By its place in the list, from 0. NULL if it has not arrived. */
const json_t *sources_row(const struct sources *sources, int index);
/* The place of the source in hand, or -1. */
int sources_current(const struct sources *sources);
/* The indices, as size_t, of a list's or a card's columns in the order of their ranks. The caller owns the result. */
GArray *sources_order_columns(const json_t *columns);

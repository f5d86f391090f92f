/* The list of sources, as a table that scrolls both ways. Its cursor follows the source in hand until it is moved. */
#pragma once

#include "console/sources.h"
#include "console/widgets/list.h"

struct source_table {
    struct list list;
    int followed;    /* the place of the source in hand, plus 1, when the cursor last went there */
    GArray *columns; /* struct table_column */
    json_t *known;   /* the catalogue's columns, from which those were made */
    int picked;      /* the column that `s` sorts by */
    int leftmost;    /* of those that scroll */
    struct area heads;
};

void source_table_clear(struct source_table *table);
/* Under a heading that says how the list is sorted and filtered, and how far the review is. */
void source_table_draw(struct source_table *table, struct area area, struct sources *sources,
                       const struct model *model);
bool source_table_handle(struct source_table *table, const struct sources *sources, struct model *model,
                         struct input input);
/* Whether the cursor has been moved away from the source in hand. */
bool source_table_strays(const struct source_table *table);

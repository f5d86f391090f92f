/* The steps that place a table's rows in a cube. Each notes what it assumes on the table. */
#pragma once

#include "catalogue/catalogue.h"
#include "catalogue/meaning.h"
#include "cube/world/sky_frame.h"

struct positioning {
    struct catalogue *catalogue;
    struct table *table;
    const struct cube *cube;
    struct meanings meanings;
    bool is_from_world[3];
};

/* NULL if no column means that. */
static inline const struct column *positioning_column(const struct positioning *self, enum meaning meaning)
{
    return self->meanings.index[meaning] < 0 ? NULL : table_column(self->table, self->meanings.index[meaning]);
}

/* An empty cell gives NaN. */
bool position_number(const struct column *column, int row, double *number, struct error *err);
/* Whether the column's name, in lower case and without punctuation, or its unit has these letters in it. */
bool position_mentions(const struct column *column, const char *letters);

/* Each sets its axes and is_from_world where the table and the cube both have such coordinates. */
bool position_on_sky(struct positioning *self, struct error *err);
bool position_in_spectrum(struct positioning *self, struct error *err);

/* Fills in every row but its id and name. */
bool position_rows(struct positioning *self, struct error *err);

/* What columns mean, from their names or else their UCDs. */
#pragma once

#include "catalogue/table.h"

enum meaning {
    MEANS_ID,
    MEANS_NAME,
    MEANS_X,
    MEANS_Y,
    MEANS_Z,
    MEANS_X_MIN, /* each minimum is followed by its maximum */
    MEANS_X_MAX,
    MEANS_Y_MIN,
    MEANS_Y_MAX,
    MEANS_Z_MIN,
    MEANS_Z_MAX,
    MEANS_RA,
    MEANS_DEC,
    MEANS_GALACTIC_LON,
    MEANS_GALACTIC_LAT,
    MEANS_FREQUENCY, /* the rest are spectral, in order of preference */
    MEANS_RADIO,
    MEANS_OPTICAL,
    MEANS_APPARENT,
    MEANS_VELOCITY,
    MEANS_WAVELENGTH,
    MEANS_REDSHIFT,
    MEANING_COUNT
};

struct meanings {
    int index[MEANING_COUNT]; /* of the column, or -1 */
};

struct meanings meanings_of_table(const struct table *table);
struct meanings meanings_of_headings(const GPtrArray *headings);

/* The first of a pair of columns that give a position: MEANS_RA, MEANS_GALACTIC_LON or MEANS_X. */
static inline bool meanings_have_pair(const struct meanings *meanings, enum meaning first)
{
    return meanings->index[first] >= 0 && meanings->index[first + 1] >= 0;
}

bool meanings_have_position(const struct meanings *meanings);
bool table_has_position(const struct table *table);
/* Says which columns are needed. Returns false. */
bool meanings_refuse(struct error *err);

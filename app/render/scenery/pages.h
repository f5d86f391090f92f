/* Pages: where each cell of each volume finds its brick in the atlas, and how much empty space lies around it. */
#pragma once

#include "base/job.h"
#include "model/scenery/scenery.h"

#include <glib.h>

/* A place for one brick in the atlas. The first holds zeroes. Those of aerosols follow, one for each cell, since no
 * two cells are lit alike. */
struct slot {
    const struct scenery_brick *brick;
    uint32_t volume, cell;
};

struct pages {
    GArray *slots;
    int lit_slots; /* the first, and those of aerosols */
    int grid[3];   /* slots along each side of the atlas, x fastest */

    /* One for each cell, volume after volume. The top byte has a bit for each octant of the brick that is not all
     * zeroes, and the others are its slot's x, y and z. Where the top byte is 0, the word is instead the Chebyshev
     * distance, in cells, to the nearest cell where it is not. */
    uint32_t *words;
    size_t word_count;
    size_t *first_words; /* of each volume */
    double *fillings;    /* the share of each volume's octants that hold anything */
};

/* If it is cancelled, the result is only good for clearing. */
void pages_build(struct pages *pages, const struct scenery *scenery, const struct progress *progress);
void pages_clear(struct pages *pages);

void pages_slot_place(const struct pages *pages, int slot, int place[3]);

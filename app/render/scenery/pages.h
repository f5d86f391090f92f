/* Pages, eight to a brick: where a sample finds its brick in the atlas, or how much empty space lies ahead of it. */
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

    /* One for each page, volume after volume. The top byte has a bit for each octant of the page that is not all
     * zeroes, and the others are its slot's x, y and z. Where the top byte is 0, they are instead three bits n for each
     * of the eight headings that a ray can have: the cube of 1 + n^2 pages that starts here and lies ahead is empty. */
    uint32_t *words;
    size_t word_count;
    size_t *first_words; /* of each volume */
    double *fillings;    /* the share of each volume's octants that hold anything */
};

/* If it is cancelled, the result is only good for clearing. */
void pages_build(struct pages *pages, const struct scenery *scenery, const struct progress *progress);
void pages_clear(struct pages *pages);

void pages_slot_place(const struct pages *pages, int slot, int place[3]);

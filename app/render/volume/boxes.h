/* Where a volume has anything to show: a list of small boxes that hold every point that can pass the thresholds. */
#pragma once

#include "render/volume/volume.h"

enum { BOX_UNITS = 32 }; /* a box's corners are 16-bit multiples of 1 / BOX_UNITS texels */

struct box_criteria {
    float sign;     /* applied to the stored values first */
    float min, max; /* stored */
    bool is_nearest;
};

struct box_list {
    struct gl_array boxes; /* none where so many blocks are occupied that skipping cannot pay */
    int count;
    double solid, scattered; /* roughly the shares of a ray's samples that lie in whole blocks, and in smaller boxes */
};

struct boxes {
    struct volume *volume;
    struct box_criteria criteria;
    struct box_list *lists; /* one for each brick */

    struct gl_array totals;
    struct brick_cursor cursor;
    bool is_tightening;
};

/* Shares boxes that are already in use. */
struct boxes *boxes_acquire(struct volume *volume, struct box_criteria criteria);
void boxes_release(struct boxes *boxes); /* Accepts NULL. */
enum step boxes_advance(struct boxes *boxes, struct error *err);

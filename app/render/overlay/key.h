/* The key to a colour bar: its heading, and what stands at places along it. */
#pragma once

#include "render/overlay/ruler.h"
#include "render/subject.h"

enum { MOST_KEY_ENTRIES = 16 };

struct key {
    char *heading; /* the caller frees it */
    int bands;     /* 0 for a smooth bar */
    int count;
    struct key_entry {
        double place; /* 0 to 1 along the colour map */
        struct numeral numeral;
    } entries[MOST_KEY_ENTRIES];
};

/* What the caster's colours stand for. A ratio counts as an intensity. */
enum color key_color(const struct look *look);

/* With about `most` entries or fewer. `depth` runs through the whole cube from near to far. */
struct key key_of(const struct subject *subject, const struct ruler *depth, double most);

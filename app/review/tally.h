/* A tally: how a review stands, as pictures show it. Its maker fills it in; once shared, it never changes. */
#pragma once

#include "catalogue/catalogue.h"
#include "review/verdicts.h"

struct standing {
    uint8_t verdict; /* enum verdict */
    bool is_listed;  /* it passes the filter */
    bool is_passed;  /* over by a review: it lies outside the cube, or an edit has removed it from the mask */
};

struct tally {
    struct catalogue *catalogue;
    struct standing *rows; /* one for each of its rows */
    struct tally_summary {
        bool is_begun;                 /* a review has been started */
        int place, listed;             /* of the source in hand, from 1, in a list of so many; 0 if it is in none */
        char note[NOTE_MAX_BYTES + 1]; /* on that source */
    } summary;
};

/* Every row is listed, and has no verdict. Those outside the cube are passed over. */
struct tally *tally_create(struct catalogue *catalogue);
/* Both accept NULL. */
struct tally *tally_ref(struct tally *tally);
void tally_release(struct tally *tally);

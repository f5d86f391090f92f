/* A catalogue's rows, sorted and filtered (docs/catalogues.md). */
#pragma once

#include "catalogue/catalogue.h"
#include "review/verdicts.h"

struct shortlist_desc {
    const struct catalogue *catalogue;
    struct verdicts *verdicts; /* may be NULL */
    /* A column, or id, name, verdict, note or outside. NULL or empty keeps the file's order. */
    const char *sort;
    bool descending;
    const char *filter; /* `f_sum > 2 and verdict = none`, or words in the name. NULL or empty passes all */
};

/* An array of int, the indices of rows. Ties keep the file's order, and nulls come last. NULL on failure. */
GArray *shortlist_make(const struct shortlist_desc *desc, struct error *err);

/* What rows are sorted and filtered by: a column, or something that the review knows of them. */
#pragma once

#include "review/shortlist.h"

enum criterion_kind { BY_ID, BY_NAME, BY_VERDICT, BY_NOTE, BY_OUTSIDE, BY_COLUMN };

struct criterion {
    const struct shortlist_desc *desc;
    enum criterion_kind kind;
    const struct column *column;
    bool is_numeric;
};

bool criterion_find(const struct shortlist_desc *desc, const char *name, struct criterion *criterion,
                    struct error *err);

/* Empty for a null. That of `outside` is T or F. Not for BY_ID. */
const char *criterion_text(const struct criterion *criterion, int row);
/* NaN for a null. It is long so as to hold any id. */
long double criterion_number(const struct criterion *criterion, int row);
/* The same for any text. */
long double criterion_parse(const char *text);

/* One flag for each row: whether it passes desc->filter. The caller frees it; on failure it is NULL. */
bool *filter_rows(const struct shortlist_desc *desc, struct error *err);

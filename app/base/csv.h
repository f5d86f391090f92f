/* Rows of separated values, as spreadsheets and people write them. */
#pragma once

#include "base/error.h"

#include <glib.h>

enum { CSV_MOST_CELLS = 20000 };

struct csv {
    const char *at;       /* in text whose lines end with \n */
    char separator;       /* a space stands for any run of spaces and tabs */
    char decimal_mark;    /* 0 while it is unknown */
    int line;             /* on which the last row began, from 1 */
    int newlines;         /* passed so far */
    int comments;         /* likewise */
    bool is_unclosed;     /* the last row has a quote that never ends */
    const char *headings; /* the start of their line, where that is a comment; else NULL */
};

/* Replaces the strings in `cells`, which frees them, with the next row's, trimmed, up to CSV_MOST_CELLS of them.
 * Returns false at the end. Rows that are empty or start with # are passed over. */
bool csv_next(struct csv *csv, GPtrArray *cells);

typedef bool csv_recogniser(void *context, const GPtrArray *cells);
/* Finds the separator, and the row that `is_header` accepts, below any titles or as a comment at the top. That row is
 * then in `header`, and was the last one offered; the reader stands after it. */
bool csv_find_header(struct csv *csv, const char *text, csv_recogniser *is_header, void *context, GPtrArray *header);
/* Fails if the row that was last read cannot be a record under that many headings. */
bool csv_check_row(const struct csv *csv, const GPtrArray *cells, guint headings, struct error *err);

/* "Abs. Mag" is absmag, and "x (pc)" is x. The caller frees it. */
char *csv_plain_name(const char *heading);
/* Where a plain name stands in a list such as " ra radeg ": lower is earlier, and -1 is nowhere. */
int csv_name_rank(const char *names, const char *plain_name);

/* '.' or ',' if the cell is a number that can only have that decimal mark; else 0. */
char csv_decimal_mark(const char *cell);
/* Whether the cell is a number. `plain` then has it with a decimal point and no marks between thousands. */
bool csv_number(const struct csv *csv, const char *cell, GString *plain);

/* Appends a cell of text. What a spreadsheet would run as a formula gets an apostrophe before it. */
void csv_append_text(GString *row, const char *text);
/* The cell without such an apostrophe. */
const char *csv_unguard(const char *cell);

/* Rows of separated values, with quotes as spreadsheets write them. */
#pragma once

#include <glib.h>
#include <stdbool.h>

struct csv {
    const char *at; /* in text whose lines end with \n */
    char separator;
    int line;         /* on which the last row began, from 1 */
    int newlines;     /* passed so far */
    bool is_unclosed; /* the last row has a quote that never ends */
};

/* Replaces the strings in `cells`, which frees them, with the next row's, trimmed. Returns false at the end.
 * Rows that are empty or start with # are passed over. */
bool csv_next(struct csv *csv, GPtrArray *cells);

/* Keeps the review file open, and a fresh roster, for whatever is on stage. One worker at a time does both. */
#pragma once

#include "control/review/roster.h"
#include "control/stage.h"

/* Start with zeroes. */
struct records {
    struct content *content; /* that the rest is about; NULL if that has no sources */
    int generation;          /* grows whenever those are other sources */
    struct catalogue *original;
    struct verdicts *verdicts; /* NULL until a review has started */
    struct roster *roster;     /* the latest that is done, or NULL */
    int revision;              /* grows with each roster */
    int readers;               /* workers of others that use the verdicts, which then stay open */

    char file[SOURCE_BYTES]; /* review.file, as it was when the file was last looked for */
    bool has_looked;
    struct opening *opening;
    struct roster *coming;
    bool is_arranging;        /* it was requested */
    struct verdicts *retired; /* the next opening closes them */
    struct error fault;       /* why there is no roster */
    struct error refusal;     /* why the last request failed; empty if it did not */
};

/* Follows the stage. A mask's sources are listed only once they are wanted. */
enum step records_advance(struct records *records, struct stage *stage, bool is_wanted);
void records_clear(struct records *records);
bool records_are_of(const struct records *records, const struct content *content);

/* STEP_DONE once the roster is fresh and no worker is busy. A request may then be made. */
enum step records_await(const struct records *records, const struct stage *stage, struct error *err);

/* Requests. When records_await is done again, `refusal` tells the outcome; a failure changes nothing. */
void records_open(struct records *records, const char *file); /* Creates it if need be. Empty is the usual file. */
void records_arrange(struct records *records, struct arrangement arrangement);

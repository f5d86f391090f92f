/* The review file (docs/catalogues.md): verdicts, notes and the source in hand. A thread of its own writes it, and a
 * change shows here only once it is on disk. Any thread may ask; only opening, reading and closing wait. */
#pragma once

#include "base/error.h"

#include <stdint.h>

enum { VERDICTS_FORMAT = 1, NOTE_MAX_BYTES = 2000 };

enum verdict { VERDICT_NONE, VERDICT_REAL, VERDICT_ARTEFACT, VERDICT_EDIT, VERDICT_COUNT };

const char *verdict_word(enum verdict verdict);
bool verdict_parse(const char *word, enum verdict *verdict, struct error *err);

struct catalogue;
struct verdicts;

/* The same for the same sources, wherever their file is moved, and different after another run of the source finder.
 * `source` is the cube's file or name. `catalogue` is the one that the review starts with. The caller frees it. */
char *verdicts_default_path(const char *source, const struct catalogue *catalogue);

/* Resumes the file, or creates it. Fails if another renderer has it, or if it is a review of other sources. */
struct verdicts *verdicts_open(const char *path, const char *source, const struct catalogue *catalogue,
                               struct error *err);
/* For looking only, so a renderer may have it. */
struct verdicts *verdicts_read(const char *path, const struct catalogue *catalogue, struct error *err);
/* Writes what is still waiting. Accepts NULL. */
void verdicts_close(struct verdicts *verdicts);

struct judgement {
    enum verdict verdict;
    const char *note; /* empty if there is none; UTF-8 that lasts as long as the verdicts */
};

/* Accepts NULL verdicts, in which nothing is judged. */
struct judgement verdicts_get(struct verdicts *verdicts, int64_t id);

struct verdicts_summary {
    const char *path;
    int counts[VERDICT_COUNT]; /* that of VERDICT_NONE is 0 */
    int revision;              /* grows with each verdict or note */
    bool has_place;
    int64_t place;    /* the id in hand */
    const char *sort; /* these two last as long as the verdicts, and are empty if unset */
    const char *filter;
    bool descending;
};

struct verdicts_summary verdicts_summary(struct verdicts *verdicts);

/* What is NULL stays as it is. It is all written as one, so a verdict and the move to the next source go together. */
struct verdicts_change {
    int64_t id; /* that the next two are of */
    const enum verdict *verdict;
    const char *note;
    const int64_t *place;
    const char *sort, *filter;
    bool descending; /* goes with `sort` */
};

/* Copies the change and returns at once, with a receipt that the caller must release. */
struct receipt *verdicts_record(struct verdicts *verdicts, const struct verdicts_change *change);

enum saving { SAVING_WAITS, SAVING_DONE, SAVING_FAILED };

enum saving receipt_state(const struct receipt *receipt, struct error *err);
/* At any time, also after the verdicts are closed: the change is written regardless. Accepts NULL. */
void receipt_release(struct receipt *receipt);

/* All that decides a film's pixels, as lines of "name: value". Frames belong together if their ledgers are equal. */
#pragma once

#include "film/reel.h"

struct ledger {
    GString *settings;
    GPtrArray *files; /* the paths of the inputs that are read while the film is made */
    char *stamps;     /* their sizes and times */
};

/* Reads the datasets' descriptions, so a missing cube is found before the first frame. */
bool ledger_open(struct ledger *ledger, const struct reel *reel, struct error *err);
void ledger_clear(struct ledger *ledger); /* Accepts zeroes. */
void ledger_add(struct ledger *ledger, const char *name, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* The caller frees it. */
char *ledger_text(const struct ledger *ledger);
/* Fails if an input has changed since the ledger was opened. */
bool ledger_check_files(const struct ledger *ledger, struct error *err);
/* The name of the first line that only one of two texts has; NULL if there is none. The caller frees it. */
char *ledger_difference(const char *a, const char *b);

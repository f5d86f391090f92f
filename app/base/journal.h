/* A file that only grows, one JSON object to a line, and loses nothing that it has acknowledged. Its first line states
 * its kind and format. A last line that a crash cut short is dropped. Every call waits for the disk. */
#pragma once

#include "base/error.h"

#include <jansson.h>

enum { JOURNAL_MAX_MB = 256 };

struct journal_desc {
    const char *path;
    const char *kind; /* "review" */
    int format;       /* the newest that the caller reads, and the one that it writes */
    json_t *facts;    /* more members for the first line of a new file; may be NULL */
    /* Gets the first line of a file that was there, and then each entry. Either may be NULL. */
    bool (*check)(void *context, const json_t *first, struct error *err);
    bool (*replay)(void *context, const json_t *entry, struct error *err);
    void *context;
};

/* Replays the file, or creates it and its folder. Fails if it is open elsewhere, or if it is some other file. */
struct journal *journal_open(const struct journal_desc *desc, struct error *err);
/* Replays a file that must exist, without changing it. It may be open elsewhere. */
bool journal_read(const struct journal_desc *desc, struct error *err);
/* `entries` is an object, or an array of them. On success they are on disk; on failure the file is as it was. */
bool journal_append(struct journal *journal, const json_t *entries, struct error *err);
void journal_close(struct journal *journal); /* Accepts NULL. */

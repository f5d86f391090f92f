/* What can follow the start of a command line: commands, settings, their choices, bundled names and files. */
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

struct completion {
    size_t start;          /* where the line's last word begins, in bytes */
    char **words;          /* the line's words; the last is the unfinished one, and may be empty */
    GPtrArray *candidates; /* whole words, unquoted; a folder ends in a slash */
};

/* `with_files` false never touches the disk. */
struct completion completion_find(const json_t *tables, const char *line, bool with_files);
void completion_clear(struct completion *completion);

/* The text to put in place of the last word: as much as all candidates share. NULL if there are none. */
char *completion_text(const struct completion *completion);

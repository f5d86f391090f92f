/* What a look at one part of the machine has found, and what to do about it. */
#pragma once

#include <jansson.h>

enum finding_level {
    FINDING_OK,
    FINDING_NOTE,  /* Vitrine runs, without something that it could use */
    FINDING_FAULT, /* Vitrine cannot run as asked */
};

/* {"level", "finding", "advice"}. `advice` may be NULL. The caller owns the result. */
json_t *finding_create(enum finding_level level, const char *advice, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

struct examination {
    const char *socket_path; /* NULL for the usual one */
};

typedef json_t *probe(const struct examination *examination);

/* Runs a probe in a process of its own. NULL if that crashes or hangs, as drivers do; *cause then says which. */
json_t *finding_from_child(probe *look, const struct examination *examination, const char **cause);

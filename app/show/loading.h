/* Content being loaded on a worker thread. */
#pragma once

#include "show/content.h"

struct loading_desc {
    const struct scene *scene;
    const char *source;            /* a dataset for the scene to enter first; NULL loads what it names already */
    const struct patch *overrides; /* with `source`: settings that win over the dataset's */
    struct content *donor;         /* shares the layers that have not changed; may be NULL */
    bool resumes_edits;            /* of the mask, from its journal */
};

struct loading {
    struct progress progress;
    char *source; /* NULL if no dataset is being entered */
    /* Once it is done: the dataset that was entered, if any, and the content, which is NULL after a failure. */
    struct dataset *dataset;
    struct content *content;

    struct scene scene;
    struct patch overrides;
    struct content *donor;
    bool resumes_edits;
    struct error err;
    struct job *job;
};

struct loading *loading_start(const struct loading_desc *desc);
bool loading_is_done(const struct loading *loading);
/* Returns whether it succeeded. */
bool loading_wait(struct loading *loading, struct error *err);
/* Cancels it if it is still going. Accepts NULL. */
void loading_destroy(struct loading *loading);

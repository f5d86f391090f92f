/* Saving the present state as a cue. Recorded cues go into a show of their own, which is only ever added to. */
#pragma once

#include "base/job.h"
#include "show/show.h"

struct recording {
    /* Once it is done: the file and the cue's number in it, or else 0 and why not. */
    char *path;
    int number;
    struct error err;

    char *folder, *stem, *entries, *title;
    struct job *job;
};

/* `show` is the one that is running, or NULL, and `title` may be NULL. Writes nothing until recording_start. */
struct recording *recording_create(const struct scene *scene, const struct dataset *dataset, const struct show *show,
                                   const char *title);
/* Only one may be under way at a time. */
void recording_start(struct recording *recording);
void recording_destroy(struct recording *recording);

/* Saving the present state as a cue. Recorded cues go into a show of their own, which is only ever added to. */
#pragma once

#include "show/show.h"

struct recording {
    /* Once it is saved: the file, and the cue's number in it. */
    char *path;
    int number;

    char *folder, *stem, *entries, *title;
    char *bookmarked; /* the dataset whose bookmark this is, or NULL */
};

/* `show` is the one that is running, or NULL, and `title` may be NULL. Writes nothing until recording_save. */
struct recording *recording_create(const struct scene *scene, const struct dataset *dataset, const struct show *show,
                                   const char *title);
/* A bookmark is a recorded cue in its dataset's own show, with its name as the title. `name` may be NULL. */
struct recording *recording_create_bookmark(const struct scene *scene, const struct dataset *dataset, const char *name);
/* The files that hold a dataset's bookmarks, oldest first. It looks at the disk. The caller frees them. */
char **recording_bookmark_files(const char *source);
/* Returns once the cue is on the disk, and has a title. */
bool recording_save(struct recording *recording, struct error *err);
void recording_destroy(struct recording *recording); /* Accepts NULL. */

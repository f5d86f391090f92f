/* Reading a dataset's bookmarks back from the shows that show/recording.h keeps them in. Both calls read the disk. */
#pragma once

#include "show/show.h"

/* [{"name", "file", "cue"}], oldest first. A name that was saved again stands once, for its latest cue.
 * The caller owns the result; if a file is faulty it is NULL. */
json_t *bookmarks_list(const char *source, struct error *err);

/* The state that the latest cue of this name ends in, and its entry in the list. Case matters only where two names
 * differ in nothing else. */
json_t *bookmarks_find(const char *source, const char *name, struct scene *scene, struct error *err);

/* One cue of a show file. */
#pragma once

#include "show/show_entry.h"

/* `before` is the cue that it carries on from, or NULL. Even after a fault there is a cue, which the caller owns. */
struct cue *cue_file_read(struct show_reader *reader, const config_setting_t *group, const struct cue *before);
/* The safe picture, which by default is the dataset of `first` as the show opens it. `group` may be NULL. */
struct cue *cue_file_read_safe(struct show_reader *reader, const config_setting_t *group, const struct cue *first);

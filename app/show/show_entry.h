/* The kinds of value that only a show file has, read in the manner of base/entry.h. */
#pragma once

#include "show/group.h"
#include "show/show_file.h"

struct show_reader {
    struct config_file file;
    char *folder;
    struct show *show;
    int waypoint_count;
    double narration_s; /* the longest so far in this cue */
};

/* Adds a group's settings to the patch, leaving out the entry called `except`, which may be NULL. */
void entry_settings(struct show_reader *reader, const config_setting_t *entry, const char *except, struct patch *patch);

/* One value, or a group of them by language, each read by `read`, whose result is freed. See show/translation.h. */
typedef char *entry_reader(struct show_reader *reader, const config_setting_t *entry);
json_t *entry_translations(struct show_reader *reader, const config_setting_t *entry, entry_reader *read);

/* The kinds of value in a show file. Each function accepts NULL for an entry that is not there, and notes any fault. */
#pragma once

#include "show/show_file.h"

struct show_reader {
    struct config_file file;
    char *folder;
    struct show *show;
    int waypoint_count;
    double narration_s; /* the longest so far in this cue */
};

/* Whether the entry is a group. Any name in it but these is a fault; `names` ends with NULL. */
bool entry_is_group_of(struct show_reader *reader, const config_setting_t *entry, const char *what,
                       const char *const *names);
/* How many items a list has. */
int entry_list_length(struct show_reader *reader, const config_setting_t *entry);

/* NULL if there is none. The caller frees it. */
char *entry_text(struct show_reader *reader, const config_setting_t *entry);
/* The same, with wrapped lines joined and control characters replaced. */
char *entry_prose(struct show_reader *reader, const config_setting_t *entry);
/* NaN if there is none. */
double entry_number(struct show_reader *reader, const config_setting_t *entry, double min, double max,
                    const char *unit);
/* Whether the entry is the second of two words. */
bool entry_is_second(struct show_reader *reader, const config_setting_t *entry, const char *first, const char *second);
/* Adds a group's settings to the patch, leaving out the entry called `except`, which may be NULL. */
void entry_settings(struct show_reader *reader, const config_setting_t *entry, const char *except, struct patch *patch);

/* One value, or a group of them by language, each read by `read`, whose result is freed. See show/translation.h. */
typedef char *entry_reader(struct show_reader *reader, const config_setting_t *entry);
json_t *entry_translations(struct show_reader *reader, const config_setting_t *entry, entry_reader *read);

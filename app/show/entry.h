/* The kinds of value in a show or a venue. Each function accepts NULL for an entry that is not there, and notes any
 * fault. */
#pragma once

#include "base/config.h"

/* "this" for an item of a list. */
const char *entry_name(const config_setting_t *entry);

bool entry_is_group(const struct config_file *file, const config_setting_t *entry, const char *what);
/* The same, but any name in it other than these is a fault; `names` ends with NULL. */
bool entry_is_group_of(const struct config_file *file, const config_setting_t *entry, const char *what,
                       const char *const *names);
/* How many items a list has. */
int entry_list_length(const struct config_file *file, const config_setting_t *entry);

/* NULL if there is none. The caller frees it. */
char *entry_text(const struct config_file *file, const config_setting_t *entry);
/* The same, with wrapped lines joined and control characters replaced. */
char *entry_prose(const struct config_file *file, const config_setting_t *entry);
/* NaN if there is none. */
double entry_number(const struct config_file *file, const config_setting_t *entry, double min, double max,
                    const char *unit);
/* Which of the words it is, or -1; `words` ends with NULL. */
int entry_choice(const struct config_file *file, const config_setting_t *entry, const char *const *words);
/* Whether the entry is the second of two words. */
bool entry_is_second(const struct config_file *file, const config_setting_t *entry, const char *first,
                     const char *second);

/* Checks the line `format = N;` of a file that is `what`. Returns whether the rest is worth reading. */
bool entry_check_format(const struct config_file *file, const config_setting_t *root, const char *what, int format);

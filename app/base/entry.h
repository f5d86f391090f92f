/* The kinds of value in a libconfig file. Each function that takes the file accepts NULL for an entry that is not
 * there, and notes any fault. */
#pragma once

#include "base/config.h"

/* "this" for an item of a list. */
const char *entry_name(const config_setting_t *entry);
/* Whether its name is one of these, and is not repeated in its group. They have hyphens, and end with NULL. */
bool entry_is_known(const config_setting_t *entry, const char *const *names, struct error *err);

bool entry_is_group(const struct config_file *file, const config_setting_t *entry, const char *what);
/* How many items a list has. */
int entry_list_length(const struct config_file *file, const config_setting_t *entry);

/* NULL if there is none. The caller frees it. */
char *entry_text(const struct config_file *file, const config_setting_t *entry);
/* The same, with wrapped lines joined and control characters replaced. */
char *entry_prose(const struct config_file *file, const config_setting_t *entry);
/* NaN if there is none. */
double entry_number(const struct config_file *file, const config_setting_t *entry, double min, double max,
                    const char *unit);
/* Reads a list, or text with one of the separators between numbers. Returns how many there are, or 0 for any fault. */
int entry_numbers(const config_setting_t *entry, const char *separators, int most, double *numbers, double min,
                  double max);
/* Which of the words it is, or -1; `words` ends with NULL. */
int entry_choice(const struct config_file *file, const config_setting_t *entry, const char *const *words);
/* Whether the entry is the second of two words. */
bool entry_is_second(const struct config_file *file, const config_setting_t *entry, const char *first,
                     const char *second);

/* Checks the line `format = N;` of a file that is `what`. Returns whether the rest is worth reading. */
bool entry_check_format(const struct config_file *file, const config_setting_t *root, const char *what, int format);

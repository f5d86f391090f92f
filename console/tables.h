/* Questions put to the renderer's answer to `describe`. All accept NULL for it. */
#pragma once

#include <jansson.h>
#include <stdbool.h>

/* Each is NULL if there is none. */
const json_t *tables_setting(const json_t *tables, const char *name);
const json_t *tables_command(const json_t *tables, const char *name);
/* The first object in an array whose `key` is that text. */
const json_t *rows_find(const json_t *rows, const char *key, const char *text);

bool command_changes_settings(char *const *words);
/* Whether the setting serves the audience, like the dimmer, and is no part of the look. */
bool setting_is_house_control(const char *name);

enum word_role { WORD_OTHER, WORD_COMMAND, WORD_SETTING, WORD_VALUE, WORD_SOURCE, WORD_FILE };
/* What belongs at `index` in a command, judging by the words before it. */
enum word_role tables_role(const json_t *tables, char *const *words, size_t index);
/* The words other than file names that the setting at `index` - 1 accepts, or NULL. */
const json_t *tables_choices(const json_t *tables, char *const *words, size_t index);

/* Replaces each relative file name in the command, since the renderer works in another directory. */
void tables_make_files_absolute(const json_t *tables, char **words);

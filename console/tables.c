#include "console/tables.h"

#include "base/file.h"
#include "console/connection.h"

#include <glib.h>
#include <string.h>

const json_t *rows_find(const json_t *rows, const char *key, const char *text)
{
    for (size_t i = 0; i < json_array_size(rows); i++)
        if (g_str_equal(value_string(json_array_get(rows, i), key), text))
            return json_array_get(rows, i);
    return NULL;
}

const json_t *tables_setting(const json_t *tables, const char *name)
{
    return rows_find(json_object_get(tables, "settings"), "name", name);
}

const json_t *tables_command(const json_t *tables, const char *name)
{
    return rows_find(json_object_get(tables, "commands"), "name", name);
}

bool command_changes_settings(char *const *words)
{
    return g_strv_contains((const char *[]){"set", "step", "reset", NULL}, words[0]);
}

bool setting_is_house_control(const char *name)
{
    return g_strv_contains(
        (const char *[]){"dimmer", "blackout", "language", "cursor", "cursor.anchor", "hands.lock", "hands.tool", NULL},
        name);
}

static bool is_setting_value(char *const *words, size_t index)
{
    return index == 2 && g_str_equal(words[0], "set");
}

enum word_role tables_role(const json_t *tables, char *const *words, size_t index)
{
    if (index == 0)
        return WORD_COMMAND;
    if (is_setting_value(words, index))
        return g_str_equal(value_string(tables_setting(tables, words[1]), "type"), "source") ? WORD_SOURCE : WORD_VALUE;
    const char *argument = index == 1 ? value_string(tables_command(tables, words[0]), "argument") : "";
    if (g_str_equal(argument, "setting"))
        return WORD_SETTING;
    if (g_str_equal(argument, "source"))
        return WORD_SOURCE;
    return g_str_equal(argument, "file") ? WORD_FILE : WORD_OTHER;
}

const json_t *tables_choices(const json_t *tables, char *const *words, size_t index)
{
    return is_setting_value(words, index) ? json_object_get(tables_setting(tables, words[1]), "choices") : NULL;
}

static bool list_has(const json_t *list, const char *word)
{
    for (size_t i = 0; i < json_array_size(list); i++)
        if (g_strcmp0(json_string_value(json_array_get(list, i)), word) == 0)
            return true;
    return false;
}

static bool is_file_name(const json_t *tables, char *const *words, size_t index)
{
    enum word_role role = tables_role(tables, words, index);
    if (role != WORD_SOURCE)
        return role == WORD_FILE;
    return !list_has(json_object_get(tables, "bundled"), words[index]) &&
           !list_has(tables_choices(tables, words, index), words[index]);
}

void tables_make_files_absolute(const json_t *tables, char **words)
{
    for (size_t i = 0; words[i]; i++) {
        if (*words[i] && is_file_name(tables, words, i)) {
            g_autofree char *relative = words[i];
            words[i] = file_absolute(relative);
        }
    }
}

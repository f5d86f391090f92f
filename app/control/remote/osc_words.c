#include "control/remote/osc_words.h"

#include "base/text.h"
#include "control/command.h"

enum { MOST_PARTS = 16 };

/* Copied out, because OSC aligns even 8-byte values to only 4. NULL for a type that has no word. */
static char *argument_text(char type, const void *argument)
{
    lo_arg value = {0};
    if (strchr("ifhd", type))
        memcpy(&value, argument, strchr("hd", type) ? 8 : 4);
    switch (type) {
    case LO_INT32:
        return g_strdup_printf("%d", value.i);
    case LO_INT64:
        return g_strdup(whole_format(value.h).text);
    case LO_FLOAT:
        return g_strdup(number_format_float(value.f).text);
    case LO_DOUBLE:
        return g_strdup(isfinite(value.d) ? number_format(value.d).text : "nan");
    case LO_STRING:
    case LO_SYMBOL:
        return g_utf8_make_valid(argument, -1);
    case LO_TRUE:
    case LO_FALSE:
        return g_strdup(type == LO_TRUE ? "1" : "0");
    default:
        return NULL;
    }
}

static bool add_arguments(GPtrArray *words, lo_message message, struct error *err)
{
    const char *types = lo_message_get_types(message);
    lo_arg **arguments = lo_message_get_argv(message);
    for (int i = 0; types[i]; i++) {
        if (types[i] == LO_NIL || types[i] == LO_INFINITUM)
            continue;
        char *text = argument_text(types[i], arguments[i]);
        if (!text)
            return error_set(err, "arguments are numbers, strings or booleans");
        g_ptr_array_add(words, text);
    }
    return true;
}

static void replace_word(GPtrArray *words, guint index, char *text)
{
    g_free(words->pdata[index]);
    words->pdata[index] = text;
}

/* A fader or a switch sends a choice by its place in the list, and a pad sends a point as several numbers. */
static void adapt_value(GPtrArray *words)
{
    struct error unknown;
    const struct setting *setting = setting_find(words->pdata[1], &unknown);
    guint64 index;
    if (setting && setting->type == SETTING_CHOICE &&
        g_ascii_string_to_unsigned(words->pdata[2], 10, 0, g_strv_length((char **)setting->choices) - 1, &index, NULL))
        replace_word(words, 2, g_strdup(setting->choices[index]));
    for (int i = 1; setting && setting->type == SETTING_NUMBERS && i < setting->count; i++) {
        if (words->len <= 3 || g_str_equal(words->pdata[3], "over"))
            break;
        replace_word(words, 2, g_strjoin(",", words->pdata[2], words->pdata[3], NULL));
        g_ptr_array_remove_index(words, 3);
    }
}

/* Touch panels send 1 when a button is pressed and 0 when it is let go, after an address that says it all. */
static void adapt_button(GPtrArray *words, const struct command *command)
{
    guint last = words->len - 1;
    bool is_down = g_str_equal(words->pdata[last], "1");
    if ((int)last - 1 < command->least_words || (!is_down && !g_str_equal(words->pdata[last], "0")))
        return;
    if (last == 1 && g_str_equal(command->usage, "[on/off]"))
        replace_word(words, last, g_strdup(is_down ? "on" : "off"));
    else
        g_ptr_array_set_size(words, is_down ? (int)last : 0);
}

char **osc_words(const char *path, lo_message message, struct error *err)
{
    g_autofree char *valid = g_utf8_make_valid(path, -1);
    g_auto(GStrv) parts = g_strsplit(valid, "/", MOST_PARTS);
    g_autoptr(GPtrArray) words = g_ptr_array_new_with_free_func(g_free);
    for (char **part = parts; *part; part++)
        if (**part)
            g_ptr_array_add(words, g_strdup(*part));
    guint path_count = words->len;
    const struct command *command = command_find(path_count ? words->pdata[0] : "", err);
    if (!command || !add_arguments(words, message, err))
        return NULL;
    if (words->len == path_count + 1)
        adapt_button(words, command);
    if (command->run == command_set && words->len > 2)
        adapt_value(words);
    g_ptr_array_add(words, NULL);
    return (char **)g_ptr_array_steal(words, NULL);
}

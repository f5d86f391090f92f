#include "base/entry.h"

#include "base/suggest.h"
#include "base/text.h"

#include <math.h>

const char *entry_name(const config_setting_t *entry)
{
    return config_setting_name(entry) ? config_setting_name(entry) : "this";
}

bool entry_is_known(const config_setting_t *entry, const char *const *names, struct error *err)
{
    g_autofree char *name = g_strdelimit(config_dotted_name(entry), ".", '-');
    if (g_strv_contains(names, name))
        return config_member(config_setting_parent(entry), name) == entry || error_set(err, "%s is given twice", name);
    struct suggestion suggestion = {.typed = name};
    for (const char *const *known = names; *known; known++)
        suggestion_offer(&suggestion, *known);
    return suggestion_refuse(&suggestion, "entry", err);
}

bool entry_is_group(const struct config_file *file, const config_setting_t *entry, const char *what)
{
    return entry && (config_setting_is_group(entry) ||
                     config_fault(file, entry, "%s is written as a group: { name = value; ... }", what));
}

int entry_list_length(const struct config_file *file, const config_setting_t *entry)
{
    if (entry && config_setting_is_list(entry) && config_setting_length(entry))
        return config_setting_length(entry);
    if (entry)
        config_fault(file, entry, "%s is a list of one or more groups: ( { ... }, { ... } )", entry_name(entry));
    return 0;
}

char *entry_text(const struct config_file *file, const config_setting_t *entry)
{
    if (entry && config_setting_is_scalar(entry))
        return g_strstrip(config_text(entry));
    if (entry)
        config_fault(file, entry, "%s needs a plain value", entry_name(entry));
    return NULL;
}

char *entry_prose(const struct config_file *file, const config_setting_t *entry)
{
    g_autofree char *text = entry_text(file, entry);
    if (!text)
        return NULL;
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    GString *prose = g_string_new(NULL);
    bool follows_words = false;
    for (char **line = lines; *line; line++) {
        bool is_indented = g_ascii_isspace(**line);
        g_autofree char *words = text_printable(g_strstrip(g_strdelimit(*line, "\t", ' ')));
        if (line > lines)
            g_string_append_c(prose, is_indented && follows_words && *words ? ' ' : '\n');
        g_string_append(prose, words);
        follows_words = *words;
    }
    return g_string_free(prose, false);
}

double entry_number(const struct config_file *file, const config_setting_t *entry, double min, double max,
                    const char *unit)
{
    g_autofree char *text = entry_text(file, entry);
    double number;
    if (text && number_parse(text, &number, NULL) && number >= min && number <= max)
        return number;
    if (text)
        config_fault(file, entry, "%s cannot be '%.200s': it takes %s to %s %s", entry_name(entry), text,
                     number_format(min).text, number_format(max).text, unit);
    return NAN;
}

int entry_numbers(const config_setting_t *entry, const char *separators, int most, double *numbers, double min,
                  double max)
{
    g_autofree char *text = config_text(entry);
    g_auto(GStrv) words = g_strsplit_set(text ? text : "", separators, most + 1);
    int count = (int)g_strv_length(words);
    for (int i = 0; i < count; i++)
        if (i == most || !number_parse(g_strstrip(words[i]), &numbers[i], NULL) || numbers[i] < min || numbers[i] > max)
            return 0;
    return count;
}

int entry_choice(const struct config_file *file, const config_setting_t *entry, const char *const *words)
{
    g_autofree char *text = entry_text(file, entry);
    g_autoptr(GString) offered = g_string_new(NULL);
    for (int i = 0; text && words[i]; i++) {
        if (g_ascii_strcasecmp(text, words[i]) == 0)
            return i;
        g_string_append_printf(offered, "%s\"%s\"", i == 0 ? "" : words[i + 1] ? ", " : " or ", words[i]);
    }
    if (text)
        config_fault(file, entry, "%s cannot be '%.200s': it takes %s", entry_name(entry), text, offered->str);
    return -1;
}

bool entry_is_second(const struct config_file *file, const config_setting_t *entry, const char *first,
                     const char *second)
{
    return entry_choice(file, entry, (const char *[]){first, second, NULL}) == 1;
}

bool entry_check_format(const struct config_file *file, const config_setting_t *root, const char *what, int format)
{
    const config_setting_t *entry = config_member(root, "format");
    if (!entry)
        config_fault(file, root, "%s starts with the line format = %d;", what, format);
    g_autofree char *text = entry_text(file, entry);
    return !text || g_ascii_strtod(text, NULL) == format ||
           config_fault(file, entry, "format %.20s is unknown to this version, which reads format %d", text, format);
}

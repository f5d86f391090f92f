#include "show/show_entry.h"

#include "base/suggest.h"
#include "base/text.h"
#include "show/settings_file.h"
#include "show/translation.h"

static const char *name_of(const config_setting_t *entry)
{
    return config_setting_name(entry) ? config_setting_name(entry) : "this";
}

static void check_name(struct show_reader *reader, const config_setting_t *entry, const char *const *names)
{
    g_autofree char *name = config_dotted_name(entry);
    if (g_strv_contains(names, name)) {
        if (config_member(config_setting_parent(entry), name) != entry)
            config_fault(&reader->file, entry, "%s is given twice", name);
        return;
    }
    struct suggestion suggestion = {.typed = name};
    for (const char *const *known = names; *known; known++)
        suggestion_offer(&suggestion, *known);
    struct error err;
    if (g_strv_contains(names, "settings") && (setting_find(name, &err) || strcmp(name, "camera") == 0))
        error_set(&err, "%s belongs inside settings = { ... };", name);
    else
        suggestion_refuse(&suggestion, "entry", &err);
    config_fault(&reader->file, entry, "%s", err.message);
}

static bool is_group(struct show_reader *reader, const config_setting_t *entry, const char *what)
{
    return entry && (config_setting_is_group(entry) ||
                     config_fault(&reader->file, entry, "%s is written as a group: { name = value; ... }", what));
}

bool entry_is_group_of(struct show_reader *reader, const config_setting_t *entry, const char *what,
                       const char *const *names)
{
    if (!is_group(reader, entry, what))
        return false;
    for (int i = 0; i < config_setting_length(entry); i++)
        check_name(reader, config_item(entry, i), names);
    return true;
}

int entry_list_length(struct show_reader *reader, const config_setting_t *entry)
{
    if (entry && config_setting_is_list(entry) && config_setting_length(entry))
        return config_setting_length(entry);
    if (entry)
        config_fault(&reader->file, entry, "%s is a list of one or more groups: ( { ... }, { ... } )", name_of(entry));
    return 0;
}

char *entry_text(struct show_reader *reader, const config_setting_t *entry)
{
    if (entry && config_setting_is_scalar(entry))
        return g_strstrip(config_text(entry));
    if (entry)
        config_fault(&reader->file, entry, "%s needs a plain value", name_of(entry));
    return NULL;
}

char *entry_prose(struct show_reader *reader, const config_setting_t *entry)
{
    g_autofree char *text = entry_text(reader, entry);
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

double entry_number(struct show_reader *reader, const config_setting_t *entry, double min, double max, const char *unit)
{
    g_autofree char *text = entry_text(reader, entry);
    double number;
    if (text && number_parse(text, &number, NULL) && number >= min && number <= max)
        return number;
    if (text)
        config_fault(&reader->file, entry, "%s cannot be '%.200s': it takes %s to %s %s", name_of(entry), text,
                     number_format(min).text, number_format(max).text, unit);
    return NAN;
}

bool entry_is_second(struct show_reader *reader, const config_setting_t *entry, const char *first, const char *second)
{
    g_autofree char *text = entry_text(reader, entry);
    if (!text || g_ascii_strcasecmp(text, first) == 0)
        return false;
    return g_ascii_strcasecmp(text, second) == 0 ||
           config_fault(&reader->file, entry, "%s cannot be '%.200s': it takes \"%s\" or \"%s\"", name_of(entry), text,
                        first, second);
}

struct settings_walk {
    const struct config_file *file;
    const char *except;
    struct patch *patch;
};

static bool take_setting(void *context, const char *name, const char *text, struct error *err)
{
    const struct settings_walk *walk = context;
    return g_strcmp0(name, walk->except) == 0 || settings_file_take(walk->file, walk->patch, name, text, err);
}

void entry_settings(struct show_reader *reader, const config_setting_t *entry, const char *except, struct patch *patch)
{
    if (!is_group(reader, entry, "settings"))
        return;
    config_walk(&reader->file, entry, take_setting, &(struct settings_walk){&reader->file, except, patch});
}

static void add_translation(json_t *translations, const char *tag, char *text)
{
    if (text)
        json_object_set_new(translations, tag, json_string_nocheck(text));
    g_free(text);
}

json_t *entry_translations(struct show_reader *reader, const config_setting_t *entry, entry_reader *read)
{
    if (!entry)
        return NULL;
    json_t *translations = json_object();
    if (!config_setting_is_group(entry)) {
        add_translation(translations, "", read(reader, entry));
        return translations;
    }
    GPtrArray *languages = reader->show->languages;
    for (int i = 0; i < config_setting_length(entry); i++) {
        const config_setting_t *item = config_item(entry, i);
        g_autofree char *tag = translation_tag(name_of(item));
        if (!tag) {
            config_fault(&reader->file, item, "'%s' is not a language code, such as en or pt-BR", name_of(item));
            continue;
        }
        if (!g_ptr_array_find_with_equal_func(languages, tag, g_str_equal, NULL))
            g_ptr_array_add(languages, g_strdup(tag));
        add_translation(translations, tag, read(reader, item));
    }
    for (guint i = 0; i < languages->len && !json_object_get(translations, ""); i++)
        if (json_object_get(translations, languages->pdata[i]))
            json_object_set(translations, "", json_object_get(translations, languages->pdata[i]));
    return translations;
}

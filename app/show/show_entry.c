#include "show/show_entry.h"

#include "show/settings_file.h"
#include "show/translation.h"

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
    if (!entry_is_group(&reader->file, entry, "settings"))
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
        g_autofree char *tag = translation_tag(entry_name(item));
        if (!tag) {
            config_fault(&reader->file, item, "'%s' is not a language code, such as en or pt-BR", entry_name(item));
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

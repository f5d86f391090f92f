#include "show/translation.h"

#include <glib.h>
#include <stdbool.h>

static char *normalise(const char *language)
{
    return g_strdelimit(g_ascii_strdown(language, -1), "_", '-');
}

char *translation_tag(const char *language)
{
    bool is_tag = g_regex_match_simple("^[a-z]{2,3}([-_][a-z0-9]{2,8})*$", language, G_REGEX_CASELESS, 0);
    return is_tag ? normalise(language) : NULL;
}

const char *translation_choose(json_t *translations, const char *language)
{
    g_autofree char *tag = normalise(language);
    size_t length = strcspn(tag, "-");
    json_t *chosen = json_object_get(translations, tag), *text;
    const char *key;
    json_object_foreach (translations, key, text) {
        if (!chosen && strcspn(key, "-") == length && strncmp(key, tag, length) == 0)
            chosen = text;
    }
    chosen = chosen ? chosen : json_object_get(translations, "");
    return chosen ? json_string_value(chosen) : "";
}

#include "show/bookmarks.h"

#include "base/suggest.h"
#include "base/text.h"
#include "show/recording.h"
#include "show/timeline.h"

static json_t *entry_json(const struct show *show, int number)
{
    return json_pack("{so so si}", "name", text_json(show_cue(show, number)->title), "file", text_json(show->source),
                     "cue", number);
}

json_t *bookmarks_list(const char *source, struct error *err)
{
    g_auto(GStrv) paths = recording_bookmark_files(source);
    json_auto_t *by_name = json_object();
    for (char **path = paths; *path; path++) {
        struct show *show = show_read_unchecked(*path, err);
        if (!show)
            return NULL;
        for (int number = 1; number <= show_cue_count(show); number++) {
            const char *name = show_cue(show, number)->title;
            json_object_del(by_name, name);
            json_object_set_new_nocheck(by_name, name, entry_json(show, number));
        }
        show_unref(show);
    }
    json_t *list = json_array(), *entry;
    const char *name;
    json_object_foreach (by_name, name, entry)
        json_array_append(list, entry);
    return list;
}

static int find_cue(const struct show *show, const char *name, bool ignores_case)
{
    g_autofree char *wanted = g_utf8_casefold(name, -1);
    for (int number = show_cue_count(show); number > 0; number--) {
        const char *title = show_cue(show, number)->title;
        g_autofree char *folded = g_utf8_casefold(title, -1);
        if (ignores_case ? g_str_equal(folded, wanted) : g_str_equal(title, name))
            return number;
    }
    return 0;
}

/* Newest first, and no further than needed, so that a fault in an old file does not cost the later bookmarks. */
static bool search(char *const *paths, const char *name, bool ignores_case, struct scene *scene, json_t **entry,
                   struct error *err)
{
    for (guint i = g_strv_length((char **)paths); !*entry && i-- > 0;) {
        struct show *show = show_read_unchecked(paths[i], err);
        if (!show)
            return false;
        int number = find_cue(show, name, ignores_case);
        if (number) {
            *scene = timeline_cue_end(show_cue(show, number));
            *entry = entry_json(show, number);
        }
        show_unref(show);
    }
    return true;
}

static void refuse_name(const char *source, const char *name, struct error *err)
{
    json_auto_t *list = bookmarks_list(source, err);
    struct suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < json_array_size(list); i++)
        suggestion_offer(&suggestion, json_string_value(json_object_get(json_array_get(list, i), "name")));
    suggestion_refuse(&suggestion, "bookmark", err);
}

json_t *bookmarks_find(const char *source, const char *name, struct scene *scene, struct error *err)
{
    g_auto(GStrv) paths = recording_bookmark_files(source);
    json_t *entry = NULL;
    if (search(paths, name, false, scene, &entry, err) && search(paths, name, true, scene, &entry, err) && !entry)
        refuse_name(source, name, err);
    return entry;
}

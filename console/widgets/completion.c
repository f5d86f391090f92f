#include "console/widgets/completion.h"

#include "base/file.h"
#include "base/words.h"
#include "console/folder.h"
#include "console/tables.h"

#include <string.h>

/* The line's words with its last one closed, by a quote if one is open. A gap at its end starts an empty word. */
static char **split_unfinished(const char *line)
{
    static const char *const endings[] = {"\"\"", "\""};
    char **words = NULL;
    for (size_t i = 0; !words && i < G_N_ELEMENTS(endings); i++) {
        g_autofree char *closed = g_strconcat(line, endings[i], NULL);
        struct error err;
        words = words_split(closed, &err);
    }
    return words;
}

/* After the last space that is outside quotes: the line up to it then splits without fault. */
static size_t last_word_start(const char *line)
{
    for (size_t end = strlen(line); end > 0; end--) {
        if (line[end - 1] != ' ')
            continue;
        g_autofree char *head = g_strndup(line, end);
        struct error err;
        g_auto(GStrv) words = words_split(head, &err);
        if (words)
            return end;
    }
    return 0;
}

/* `rows` holds names, or objects with a name. */
static void offer_names(GPtrArray *candidates, const json_t *rows, const char *prefix)
{
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        const char *name = json_string_value(json_is_object(row) ? json_object_get(row, "name") : row);
        if (name && g_str_has_prefix(name, prefix))
            g_ptr_array_add(candidates, g_strdup(name));
    }
}

static void offer_files(GPtrArray *candidates, const char *prefix)
{
    const char *slash = strrchr(prefix, '/');
    const char *name = slash ? slash + 1 : prefix;
    g_autofree char *typed_folder = g_strndup(prefix, (size_t)(name - prefix));
    g_autofree char *folder = file_absolute(typed_folder);
    g_autoptr(GPtrArray) names = folder_list(folder, name, false);
    for (unsigned i = 0; i < names->len; i++)
        g_ptr_array_add(candidates, g_strconcat(typed_folder, names->pdata[i], NULL));
}

struct completion completion_find(const json_t *tables, const char *line, bool with_files)
{
    char **words = split_unfinished(line);
    GPtrArray *candidates = g_ptr_array_new_with_free_func(g_free);
    if (!words)
        return (struct completion){.words = g_new0(char *, 1), .candidates = candidates};
    size_t last = g_strv_length(words) - 1;
    enum word_role role = tables_role(tables, words, last);
    static const char *const table_of_role[] = {
        [WORD_OTHER] = "",           [WORD_VALUE] = "",           [WORD_FILE] = "",
        [WORD_COMMAND] = "commands", [WORD_SETTING] = "settings", [WORD_SOURCE] = "bundled"};
    offer_names(candidates, tables_choices(tables, words, last), words[last]);
    offer_names(candidates, json_object_get(tables, table_of_role[role]), words[last]);
    if (with_files && (role == WORD_SOURCE || role == WORD_FILE))
        offer_files(candidates, words[last]);
    return (struct completion){.start = last_word_start(line), .words = words, .candidates = candidates};
}

void completion_clear(struct completion *completion)
{
    g_strfreev(completion->words);
    g_ptr_array_unref(completion->candidates);
}

static char *shared_start(const GPtrArray *candidates)
{
    const char *first = candidates->pdata[0];
    size_t length = strlen(first);
    for (unsigned i = 1; i < candidates->len; i++)
        while (strncmp(first, candidates->pdata[i], length) != 0)
            length--;
    /* Not in the middle of a character. */
    while (length && (first[length] & 0xc0) == 0x80)
        length--;
    return g_strndup(first, length);
}

char *completion_text(const struct completion *completion)
{
    if (completion->candidates->len == 0)
        return NULL;
    g_autofree char *shared = shared_start(completion->candidates);
    g_autofree char *quoted = *shared ? words_quote(shared) : g_strdup("");
    bool finished = completion->candidates->len == 1 && !g_str_has_suffix(shared, "/");
    return g_strconcat(quoted, finished ? " " : "", NULL);
}

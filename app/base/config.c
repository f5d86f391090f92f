#include "base/config.h"

#include "base/file.h"
#include "base/text.h"

enum { DEEPEST_GROUP = 4, DEEPEST_INCLUDE = 10 };

/* libconfig only ever says "syntax error", so look at the line for the usual causes. */
static const char *likely_cause(const char *line)
{
    static const char *const causes[][2] = {
        {"[“”‘’]", "use plain double quotes (\")"},
        {"[=:]\\s*'", "use double quotes, not single ones"},
        {"^\\s*\\[[A-Za-z]", "a group is written as name = { ... };"},
        {"(^|[{;])\\s*[A-Za-z_]+\\.[A-Za-z]", "write a dotted name with a hyphen, as in threshold-min"},
        {"[=:]\\s*-?\\d+,\\d", "use a decimal point, and put a list of numbers in ( )"},
        {"^\\{|\\}\\s*\\{", "put a comma between the groups of a list"},
        {"[=:]\\s*(?!true|false)([A-Za-z/.]|[\\d.]+\\s*[a-df-z%])", "put the value in double quotes"},
        {"[\\x{a0}\\x{2212}\\x{2013}]", "retype the line: it has a no-break space or a typographic dash"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(causes); i++)
        if (g_regex_match_simple(causes[i][0], line, 0, 0))
            return causes[i][1];
    return "check the quotes and braces up to here";
}

static bool explain_failure(const config_t *config, const char *name, const char *text, struct error *err)
{
    int number = config_error_line(config);
    const char *reason = config_error_text(config);
    if (config_error_file(config))
        return error_set(err, "%s:%d: %s", config_error_file(config), number, reason);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    int index = CLAMP(number - 1, 0, (int)g_strv_length(lines) - 1);
    const char *line = g_strstrip(lines[index]);
    if (strstr(reason, "duplicate") || strstr(reason, "include"))
        return error_set(err, "%s:%d: %s: %.100s", name, number, reason, line);
    return error_set(err, "%s:%d: %s in '%.100s': %s", name, number, reason, line, likely_cause(line));
}

static gboolean mend_token(const GMatchInfo *match, GString *result, void *unused G_GNUC_UNUSED)
{
    g_autofree char *token = g_match_info_fetch(match, 0);
    if (g_ascii_isdigit(*token))
        g_string_append_printf(result, "%s.0", token);
    else
        g_string_append(result, *token == '[' ? "(" : *token == ']' ? ")" : *token == ',' ? "" : token);
    return false;
}

/* libconfig refuses [0, 0.5] and a comma after a list's last item, wraps large whole numbers around, and in some
 * versions reads 010 as 8. Strings and comments are matched only to be passed over, and lines keep their numbers. */
static char *mend(const char *text)
{
    static const char pattern[] =
        "\"(?:[^\"\\\\]++|\\\\.)*+\""                              /* a string */
        "|((?:#|//)[^\n]*+|/\\*.*?\\*/)"                           /* a comment */
        "|[][]"                                                    /* a square bracket */
        "|,(?=(?:\\s++|(?1))*+[])])"                               /* a last comma */
        "|(?<![\\w.]|[A-Za-z][-+])(?:\\d{10,}+|0\\d++)(?![\\w.])"; /* a number that it would misread */
    g_autoptr(GRegex) tokens = g_regex_new(pattern, G_REGEX_DOTALL | G_REGEX_RAW, 0, NULL);
    char *mended = g_regex_replace_eval(tokens, text, -1, 0, 0, mend_token, NULL, NULL);
    return mended ? mended : g_strdup(text);
}

static bool parse_text(config_t *config, const char *name, const char *text, struct error *err)
{
    /* libconfig rejects a byte-order mark, and a last comment with no newline. */
    g_autofree char *whole = g_strconcat(g_str_has_prefix(text, "\xef\xbb\xbf") ? text + 3 : text, "\n", NULL);
    /* Where lines end in a carriage return alone, a comment would swallow the rest of the file. */
    for (char *at = whole; (at = strchr(at, '\r')); at++)
        *at = at[1] == '\n' ? '\r' : '\n';
    g_autofree char *mended = mend(whole);
    return config_read_string(config, mended) || explain_failure(config, name, whole, err);
}

static char *read_file(const char *path, struct error *err)
{
    int64_t size_bytes;
    g_autofree char *text = NULL;
    g_autoptr(GError) failure = NULL;
    gsize length;
    if (!file_check(path, &size_bytes, err))
        return NULL;
    if (size_bytes > CONFIG_MAX_BYTES)
        error_set(err, "%s: too large for a settings file (the limit is 1 MB)", path);
    else if (!g_file_get_contents(path, &text, &length, &failure))
        error_set(err, "%s", failure->message);
    else if (!g_utf8_validate_len(text, length, NULL))
        error_set(err, "%s: not UTF-8 text; save it again with the encoding UTF-8", path);
    else
        return g_steal_pointer(&text);
    return NULL;
}

/* libconfig ends the program if it is told to include a folder. */
// NOLINTNEXTLINE(misc-no-recursion): no deeper than DEEPEST_INCLUDE
static bool check_includes(const char *name, const char *text, const char *folder, int depth, struct error *err)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (int i = 0; lines[i]; i++) {
        g_auto(GStrv) parts = g_str_has_prefix(g_strchug(lines[i]), "@include") ? g_strsplit(lines[i], "\"", 3) : NULL;
        if (!parts || !parts[1])
            continue;
        if (depth == DEEPEST_INCLUDE)
            return error_set(err, "%s:%d: files include one another too deeply", name, i + 1);
        g_autofree char *path = g_build_filename(folder, parts[1], NULL), *included = read_file(path, err);
        if (!included)
            return error_prefix(err, "%s:%d", name, i + 1);
        if (!check_includes(path, included, folder, depth + 1, err))
            return false;
    }
    return true;
}

bool config_parse(config_t *config, const char *name, const char *text, struct error *err)
{
    config_init(config);
    return parse_text(config, name, text, err);
}

bool config_load(config_t *config, const char *path, struct error *err)
{
    config_init(config);
    g_autofree char *text = read_file(path, err), *folder = g_path_get_dirname(path);
    config_set_include_dir(config, folder);
    return text && check_includes(path, text, folder, 0, err) && parse_text(config, path, text, err);
}

char *config_place(const struct config_file *file, const config_setting_t *setting)
{
    const char *included = config_setting_source_file(setting);
    return g_strdup_printf("%s:%u", included ? included : file->name, MAX(1U, config_setting_source_line(setting)));
}

bool config_fault(const struct config_file *file, const config_setting_t *setting, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments), *place = config_place(file, setting);
    va_end(arguments);
    g_ptr_array_add(file->faults, g_strdup_printf("%s: %s", place, message));
    return false;
}

static int compare_faults(const void *a, const void *b)
{
    return strverscmp(*(char *const *)a, *(char *const *)b);
}

void config_sort_faults(GPtrArray *faults)
{
    g_ptr_array_sort(faults, compare_faults);
}

bool config_first_fault(GPtrArray *faults, struct error *err)
{
    config_sort_faults(faults);
    if (faults->len > 1)
        return error_set(err, "%s (and %u more; vitrine check lists them)", (char *)faults->pdata[0], faults->len - 1);
    return !faults->len || error_set(err, "%s", (char *)faults->pdata[0]);
}

char *config_dotted_name(const config_setting_t *setting)
{
    return g_strdelimit(g_ascii_strdown(config_setting_name(setting), -1), "-_", '.');
}

const config_setting_t *config_member(const config_setting_t *group, const char *name)
{
    g_autofree char *dotted = g_strdelimit(g_strdup(name), "-", '.');
    for (int i = 0; i < config_setting_length(group); i++) {
        g_autofree char *own_name = config_dotted_name(config_item(group, i));
        if (strcmp(own_name, dotted) == 0)
            return config_item(group, i);
    }
    return NULL;
}

struct walk {
    const struct config_file *file;
    const config_setting_t *except;
    config_visitor *visit;
    void *context;
    GHashTable *seen; /* libconfig does not know that two spellings are one name */
};

// NOLINTNEXTLINE(misc-no-recursion): no deeper than DEEPEST_GROUP
static void walk_group(const struct walk *walk, const config_setting_t *group, const char *prefix, int depth)
{
    for (int i = 0; i < config_setting_length(group); i++) {
        const config_setting_t *entry = config_item(group, i);
        if (entry == walk->except)
            continue;
        g_autofree char *own_name = config_dotted_name(entry), *text = config_text(entry);
        g_autofree char *name = g_strconcat(prefix, depth ? "." : "", own_name, NULL);
        struct error err;
        if (config_setting_is_group(entry) && depth < DEEPEST_GROUP)
            walk_group(walk, entry, name, depth + 1);
        else if (!g_hash_table_add(walk->seen, g_strdup(name)))
            config_fault(walk->file, entry, "%s is given twice", name);
        else if (!text)
            config_fault(walk->file, entry, "%s needs a plain value", name);
        else if (!walk->visit(walk->context, name, g_strstrip(text), &err))
            config_fault(walk->file, entry, "%s", err.message);
    }
}

void config_walk(const struct config_file *file, const config_setting_t *group, config_visitor *visit, void *context)
{
    config_walk_except(file, group, NULL, visit, context);
}

void config_walk_except(const struct config_file *file, const config_setting_t *group, const config_setting_t *except,
                        config_visitor *visit, void *context)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    walk_group(&(struct walk){file, except, visit, context, seen}, group, "", 0);
}

static char *scalar_text(const config_setting_t *setting)
{
    switch (config_setting_type(setting)) {
    case CONFIG_TYPE_STRING:
        return g_strdup(config_setting_get_string(setting));
    case CONFIG_TYPE_BOOL:
        return g_strdup(config_setting_get_bool(setting) ? "on" : "off");
    case CONFIG_TYPE_FLOAT:
        return g_strdup(number_format(config_setting_get_float(setting)).text);
    case CONFIG_TYPE_INT:
    case CONFIG_TYPE_INT64:
        return g_strdup_printf("%lld", config_setting_get_int64(setting));
    default:
        return NULL;
    }
}

char *config_text(const config_setting_t *setting)
{
    if (!config_setting_is_array(setting) && !config_setting_is_list(setting))
        return scalar_text(setting);
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 0; i < config_setting_length(setting); i++) {
        g_autofree char *item = scalar_text(config_setting_get_elem(setting, (unsigned)i));
        if (!item)
            return NULL;
        g_string_append_printf(text, "%s%s", i ? "," : "", item);
    }
    return g_strdup(text->str);
}

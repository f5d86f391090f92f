/* From a file as it was saved to text that libconfig takes. Included files are put in place here, since libconfig would
 * read them unmended, and ends the program if one is a folder. */
#include "base/config.h"
#include "base/file.h"
#include "base/text_file.h"

enum { DEEPEST_INCLUDE = 10, MOST_INCLUDES = 1000, MOST_JOINED_MB = 8, DEEPEST_BRACKET = 1000, MOST_MEMBERS = 2000 };

/* Matched only to be passed over. One that is never closed runs to the end, or each later start would be tried too. */
#define STRING_OR_COMMENT "\"(?:[^\"\\\\]++|\\\\.)*+\"?|((?:#|//)[^\n]*+|/\\*.*?(?:\\*/|\\z))"

/* Lines of the joined text that come from one file. */
struct stretch {
    unsigned first_line, line_in_file;
    const char *included; /* NULL in the file itself */
};

struct joined {
    const char *name, *folder;
    GString *text;
    unsigned next_line;
    GArray *stretches;
    GPtrArray *included; /* their names, as written */
};

static char *read_text(const char *path, struct error *err)
{
    size_t size;
    g_autofree char *bytes = file_read(path, CONFIG_MAX_BYTES >> 20, &size, err);
    if (bytes && g_utf8_validate_len(bytes, size, NULL))
        return text_decode(bytes, size, err);
    if (bytes)
        error_set(err, "%s: not UTF-8 text; save it again with the encoding UTF-8", path);
    return NULL;
}

/* Ends it with a newline, without which libconfig refuses a last comment. Returns the line that follows in its file. */
static unsigned add_stretch(struct joined *joined, const char *included, unsigned line, const char *text, size_t length)
{
    g_array_append_vals(joined->stretches, &(struct stretch){joined->next_line, line, included}, 1);
    g_string_append_c(g_string_append_len(joined->text, text, (gssize)length), '\n');
    unsigned newlines = 0;
    for (size_t i = 0; i < length; i++)
        newlines += text[i] == '\n';
    joined->next_line += newlines + 1;
    return line + newlines;
}

static char *read_included(const struct joined *joined, const char *name, int depth, struct error *err)
{
    g_autofree char *path = file_resolve(name, joined->folder);
    if (depth == DEEPEST_INCLUDE)
        error_set(err, "files include one another too deeply");
    else if (joined->included->len > MOST_INCLUDES || joined->text->len > MOST_JOINED_MB << 20)
        error_set(err, "too much is included (the limits are %d files and %d MB)", MOST_INCLUDES, MOST_JOINED_MB);
    else
        return read_text(path, err);
    return NULL;
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than DEEPEST_INCLUDE
static bool join(struct joined *joined, const char *included, const char *text, int depth, struct error *err)
{
    g_autoptr(GRegex) tokens = g_regex_new(STRING_OR_COMMENT "|^[ \t]*+@include[ \t]++\"([^\"\n]*+)\"",
                                           G_REGEX_DOTALL | G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int taken = 0, start;
    unsigned line = 1;
    for (g_regex_match(tokens, text, 0, &match); g_match_info_matches(match); g_match_info_next(match, NULL)) {
        if (g_match_info_get_match_count(match) < 3)
            continue;
        const char *from = text + taken;
        g_match_info_fetch_pos(match, 0, &start, &taken);
        line = add_stretch(joined, included, line, from, (size_t)(text + start - from));
        char *name = g_match_info_fetch(match, 2);
        g_ptr_array_add(joined->included, name);
        g_autofree char *inner = read_included(joined, name, depth, err);
        if (!inner)
            return error_prefix(err, "%s:%u", included ? included : joined->name, line);
        if (!join(joined, name, inner, depth + 1, err))
            return false;
    }
    add_stretch(joined, included, line, text + taken, strlen(text + taken));
    return true;
}

/* Takes a line of the joined text to the line in its own file, and returns that file if it was included. */
static const char *trace_line(const struct joined *joined, unsigned *line)
{
    const struct stretch *stretch = &g_array_index(joined->stretches, struct stretch, joined->stretches->len - 1);
    while (stretch->first_line > MAX(*line, 1))
        stretch--;
    *line += stretch->line_in_file - stretch->first_line;
    return stretch->included;
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than libconfig's parser has gone
static void trace_settings(const struct joined *joined, config_setting_t *setting)
{
    setting->file = trace_line(joined, &setting->line);
    for (int i = 0; i < config_setting_length(setting); i++)
        trace_settings(joined, config_setting_get_elem(setting, (unsigned)i));
}

/* Strings are emptied and comments dropped, so that nothing in them passes for syntax. */
static char *bare_syntax(const char *text)
{
    g_autoptr(GRegex) words = g_regex_new("(?=(\"))" STRING_OR_COMMENT, G_REGEX_DOTALL | G_REGEX_RAW, 0, NULL);
    char *bare = g_regex_replace(words, text, -1, 0, "\\1\\1", 0, NULL);
    return bare ? bare : g_strdup(text);
}

/* libconfig only ever says "syntax error", so look for the usual causes in the line, and in how the last one ended. */
static const char *likely_cause(const char *earlier, const char *line)
{
    static const char *const causes[][2] = {
        {"[\\x{a0}\\x{2212}\\x{2013}]", "retype the line: it has a no-break space or a typographic dash"},
        {"[“”‘’]", "use plain double quotes (\")"},
        {"[=:]\\s*'", "use double quotes, not single ones"},
        {"^\\s*\\[[A-Za-z]", "a group is written as name = { ... };"},
        {"(^|[{;])\\s*[A-Za-z_]+\\.[A-Za-z]", "write a dotted name with a hyphen, as in threshold-min"},
        {"[=:]\\s*-?\\d+,\\d", "use a decimal point, and put a list of numbers in ( )"},
        {"\\}\\s*\\{", "put a comma between the groups of a list"},
        {"[=:]\\s*(?!true|false)([A-Za-z/.]|[\\d.]+\\s*[a-df-z%])", "put the value in double quotes"},
    };
    g_autofree char *before = g_strchomp(bare_syntax(earlier)), *bare = bare_syntax(line);
    if (g_str_has_suffix(before, "=") && g_regex_match_simple("^[\\w-]+\\s*=", bare, 0, 0))
        return "the entry before this one has no value";
    g_autofree char *joined = g_strconcat(g_str_has_suffix(before, "}") && *bare == '{' ? "}" : "", bare, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(causes); i++)
        if (g_regex_match_simple(causes[i][0], joined, 0, 0))
            return causes[i][1];
    return "check the quotes and braces up to here";
}

static bool explain_failure(const config_t *config, const struct joined *joined, struct error *err)
{
    g_auto(GStrv) lines = g_strsplit(joined->text->str, "\n", -1);
    unsigned number = (unsigned)MAX(config_error_line(config), 1);
    guint index = MIN(number, g_strv_length(lines)) - 1;
    char *line = g_strstrip(g_steal_pointer(&lines[index]));
    g_autofree char *earlier = g_strjoinv("\n", lines);
    lines[index] = line;
    const char *reason = config_error_text(config);
    const char *included = trace_line(joined, &number), *name = included ? included : joined->name;
    if (strstr(reason, "duplicate"))
        return error_set(err, "%s:%u: %s: %.100s", name, number, reason, line);
    return error_set(err, "%s:%u: %s in '%.100s': %s", name, number, reason, line, likely_cause(earlier, line));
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
 * versions reads 010 as 8. Lines keep their numbers. */
static char *mend(const char *text)
{
    static const char pattern[] = STRING_OR_COMMENT
        "|[][]"                                                    /* a square bracket */
        "|,(?=(?:\\s++|(?1))*+[])])"                               /* a last comma */
        "|(?<![\\w.]|[A-Za-z][-+])(?:\\d{10,}+|0\\d++)(?![\\w.])"; /* a number that it would misread */
    g_autoptr(GRegex) tokens = g_regex_new(pattern, G_REGEX_DOTALL | G_REGEX_RAW, 0, NULL);
    char *mended = g_regex_replace_eval(tokens, text, -1, 0, 0, mend_token, NULL, NULL);
    return mended ? mended : g_strdup(text);
}

/* libconfig compares each name with all the others in its group. */
static bool check_groups(const char *name, const char *text, struct error *err)
{
    g_autofree char *bare = bare_syntax(text);
    int members[DEEPEST_BRACKET + 1] = {0}, depth = 0;
    for (const char *at = bare; (at = strpbrk(at, "{([])}=:")); at++) {
        if (strchr("{([", *at)) {
            if (depth == DEEPEST_BRACKET)
                return error_set(err, "%s: groups and lists are nested more than %d deep", name, DEEPEST_BRACKET);
            members[++depth] = 0;
        } else if (strchr("])}", *at)) {
            depth = MAX(depth - 1, 0);
        } else if (++members[depth] > MOST_MEMBERS) {
            return error_set(err, "%s: a group can have at most %d entries", name, MOST_MEMBERS);
        }
    }
    return true;
}

static bool parse(config_t *config, const char *name, const char *text, struct error *err)
{
    g_autofree char *folder = g_path_get_dirname(name);
    g_autoptr(GString) whole = g_string_new(NULL);
    g_autoptr(GArray) stretches = g_array_new(false, false, sizeof(struct stretch));
    g_autoptr(GPtrArray) included = g_ptr_array_new_with_free_func(g_free);
    struct joined joined = {name, folder, whole, 1, stretches, included};
    if (!join(&joined, NULL, text, 0, err) || !check_groups(name, whole->str, err))
        return false;
    /* No file is found under this, so libconfig cannot follow an include that is too malformed to have been seen. */
    config_set_include_dir(config, "/dev/null");
    g_autofree char *mended = mend(whole->str);
    if (!config_read_string(config, mended))
        return explain_failure(config, &joined, err);
    trace_settings(&joined, config_root_setting(config));
    /* The settings point at these names. */
    config_set_destructor(config, (GDestroyNotify)g_ptr_array_unref);
    config_setting_set_hook(config_root_setting(config), g_steal_pointer(&included));
    return true;
}

bool config_load(config_t *config, const char *path, struct error *err)
{
    config_init(config);
    g_autofree char *text = read_text(path, err);
    return text && parse(config, path, text, err);
}

bool config_load_source(config_t *config, const struct embedded_file *bundle, const char *source, struct error *err)
{
    const struct embedded_file *bundled = embedded_find_config(bundle, source);
    if (!bundled)
        return config_load(config, source, err);
    config_init(config);
    return parse(config, source, bundled->start, err);
}

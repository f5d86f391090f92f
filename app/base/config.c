#include "base/config.h"

#include "base/file.h"
#include "base/text.h"

#include <glib.h>

enum { CONFIG_MAX_BYTES = 1 << 20 };

/* libconfig only ever says "syntax error", so look at the line for the usual causes. */
static const char *likely_cause(const char *line)
{
    static const char *const causes[][2] = {
        {"[“”‘’]", "use plain double quotes (\")"},
        {"[=:]\\s*'", "use double quotes, not single ones"},
        {"^\\s*\\[[A-Za-z]", "a group is written as name = { ... };"},
        {"(^|[{;])\\s*[A-Za-z_]+\\.[A-Za-z]", "write a dotted name with a hyphen, as in threshold-min"},
        {"[=:]\\s*-?\\d+,\\d", "use a decimal point, and put a list of numbers in ( )"},
        {",\\s*[])]", "remove the comma after the last item"},
        {"\\[.*\\d\\.\\d", "put a list that mixes whole numbers and fractions in ( ), not [ ]"},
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

static bool parse_text(config_t *config, const char *name, const char *text, struct error *err)
{
    /* libconfig rejects a byte-order mark, and a last comment with no newline. */
    g_autofree char *whole = g_strconcat(g_str_has_prefix(text, "\xef\xbb\xbf") ? text + 3 : text, "\n", NULL);
    return config_read_string(config, whole) || explain_failure(config, name, whole, err);
}

bool config_parse(config_t *config, const char *name, const char *text, struct error *err)
{
    config_init(config);
    return parse_text(config, name, text, err);
}

bool config_load(config_t *config, const char *path, struct error *err)
{
    config_init(config);
    int64_t size_bytes;
    if (!file_check(path, &size_bytes, err))
        return false;
    if (size_bytes > CONFIG_MAX_BYTES)
        return error_set(err, "%s: too large for a settings file (the limit is 1 MB)", path);
    g_autofree char *text = NULL;
    g_autoptr(GError) failure = NULL;
    gsize length;
    if (!g_file_get_contents(path, &text, &length, &failure))
        return error_set(err, "%s", failure->message);
    if (!g_utf8_validate_len(text, length, NULL))
        return error_set(err, "%s: not UTF-8 text; save it again with the encoding UTF-8", path);
    g_autofree char *folder = g_path_get_dirname(path);
    config_set_include_dir(config, folder);
    return parse_text(config, path, text, err);
}

bool config_blame(const config_setting_t *setting, const char *name, struct error *err)
{
    const char *included = config_setting_source_file(setting);
    return error_prefix(err, "%s:%u", included ? included : name, config_setting_source_line(setting));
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

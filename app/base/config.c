#include "base/config.h"

#include "base/text.h"

enum { DEEPEST_GROUP = 4 };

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

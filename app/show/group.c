#include "show/group.h"

#include "scene/setting.h"

static bool is_stray_setting(const config_setting_t *entry, const char *const *names, struct error *err)
{
    g_autofree char *dotted = config_dotted_name(entry), *name = g_strdelimit(g_strdup(dotted), ".", '-');
    if (!g_strv_contains(names, "settings") || g_strv_contains(names, name) ||
        !(setting_find(dotted, err) || strcmp(name, "camera") == 0))
        return false;
    error_set(err, "%s belongs inside settings = { ... };", name);
    return true;
}

bool entry_is_group_of(const struct config_file *file, const config_setting_t *entry, const char *what,
                       const char *const *names)
{
    if (!entry_is_group(file, entry, what))
        return false;
    for (int i = 0; i < config_setting_length(entry); i++) {
        const config_setting_t *member = config_item(entry, i);
        struct error err;
        if (is_stray_setting(member, names, &err) || !entry_is_known(member, names, &err))
            config_fault(file, member, "%s", err.message);
    }
    return true;
}

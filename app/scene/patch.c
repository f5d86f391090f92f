#include "scene/patch.h"

#include <glib.h>

const struct setting *patch_set(struct patch *patch, const char *name, const char *text, struct error *err)
{
    const struct setting *setting = setting_find(name, err);
    if (!setting || !setting_parse(setting, text, &patch->values, err))
        return NULL;
    patch->is_set[setting - settings] = true;
    return setting;
}

const struct setting *patch_assign(struct patch *patch, const char *assignment, struct error *err)
{
    g_auto(GStrv) halves = g_strsplit(assignment, "=", 2);
    if (g_strv_length(halves) == 2)
        return patch_set(patch, g_strstrip(halves[0]), g_strstrip(halves[1]), err);
    error_set(err, "'%.200s' should be NAME=VALUE", assignment);
    return NULL;
}

void patch_take(struct patch *patch, const struct setting *setting, const struct scene *scene)
{
    setting_copy(setting, scene, &patch->values);
    patch->is_set[setting - settings] = true;
}

void patch_merge(struct patch *patch, const struct patch *over)
{
    for (const struct setting *setting = settings; setting->name; setting++)
        if (patch_has(over, setting))
            patch_take(patch, setting, &over->values);
}

void patch_apply(const struct patch *patch, struct scene *scene)
{
    for (const struct setting *setting = settings; setting->name; setting++)
        if (patch_has(patch, setting))
            setting_copy(setting, &patch->values, scene);
}

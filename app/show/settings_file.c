#include "show/settings_file.h"

#include "base/file.h"
#include "show/dataset.h"

bool settings_file_check_source(const char *source, struct error *err)
{
    struct dataset *dataset = dataset_read(source, err);
    bool ok = dataset && (!dataset->file || dataset->download.url || file_check(dataset->file, NULL, err));
    dataset_destroy(dataset);
    return ok;
}

bool settings_file_take(const struct config_file *file, struct patch *patch, const char *name, const char *text,
                        struct error *err)
{
    const struct setting *setting = patch_set(patch, name, text, err);
    if (!setting)
        return false;
    if (setting->flags & SETTING_OF_SITE)
        return error_set(err, "%s belongs to the display, so a dataset or a show cannot set it", name);
    if (setting->type != SETTING_SOURCE || !*(const char *)setting_member(setting, &patch->values))
        return true;
    g_autofree char *folder = g_path_get_dirname(file->name), *source = dataset_resolve_source(text, folder);
    return setting_parse(setting, source, &patch->values, err) &&
           (!file->checks_files || settings_file_check_source(source, err));
}

#include "console/folder.h"

#include <dirent.h>

static bool is_folder(const char *parent, const struct dirent *entry)
{
    if (entry->d_type != DT_LNK && entry->d_type != DT_UNKNOWN)
        return entry->d_type == DT_DIR;
    g_autofree char *path = g_build_filename(parent, entry->d_name, NULL);
    return g_file_test(path, G_FILE_TEST_IS_DIR);
}

static bool matches(const char *name, const char *prefix)
{
    return g_str_has_prefix(name, prefix) && (*name != '.' || *prefix == '.') && !g_str_equal(name, ".");
}

GPtrArray *folder_list(const char *folder, const char *prefix, bool folders_only)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, NULL, versionsort);
    for (int i = 0; i < count; i++) {
        if (matches(entries[i]->d_name, prefix)) {
            bool inner = is_folder(folder, entries[i]);
            if (inner || !folders_only)
                g_ptr_array_add(names, g_strconcat(entries[i]->d_name, inner ? "/" : "", NULL));
        }
        free(entries[i]);
    }
    free(entries);
    return names;
}

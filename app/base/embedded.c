#include "base/embedded.h"

#include <glib.h>

const struct embedded_file *embedded_find(const struct embedded_file *list, const char *name)
{
    for (; list->name; list++)
        if (strcmp(list->name, name) == 0)
            return list;
    return NULL;
}

const struct embedded_file *embedded_find_config(const struct embedded_file *list, const char *name)
{
    g_autofree char *file_name = g_strconcat(name, ".cfg", NULL);
    return embedded_find(list, file_name);
}

char **embedded_config_names(const struct embedded_file *list)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (; list->name; list++) {
        g_autofree char *name = g_strndup(list->name, strcspn(list->name, "."));
        if (g_str_has_suffix(list->name, ".cfg"))
            g_strv_builder_add(names, name);
    }
    return g_strv_builder_end(names);
}

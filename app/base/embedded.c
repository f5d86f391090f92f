#include "base/embedded.h"

#include <glib.h>

const struct embedded_file *embedded_find(const struct embedded_file *list, const char *name)
{
    for (; list->name; list++)
        if (strcmp(list->name, name) == 0)
            return list;
    return NULL;
}

char **embedded_stems(const struct embedded_file *list)
{
    g_autoptr(GStrvBuilder) stems = g_strv_builder_new();
    for (; list->name; list++) {
        g_autofree char *stem = g_strndup(list->name, strcspn(list->name, "."));
        g_strv_builder_add(stems, stem);
    }
    return g_strv_builder_end(stems);
}

#include "base/installed.h"

#include <glib.h>

char *installed_path(const char *name)
{
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *folder = g_path_get_dirname(program ? program : ".");
    return g_canonicalize_filename(name, folder);
}

#include "console/preferences.h"

#include <errno.h>
#include <glib.h>
#include <unistd.h>

/* The file is there for as long as the night colours are wanted. */
static char *night_path(void)
{
    return g_build_filename(g_get_user_state_dir(), "vitrine", "console-night", NULL);
}

bool preferences_night(void)
{
    g_autofree char *path = night_path();
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

bool preferences_set_night(bool night, struct error *err)
{
    g_autofree char *path = night_path(), *folder = g_path_get_dirname(path);
    bool saved = night ? g_mkdir_with_parents(folder, 0700) == 0 && g_file_set_contents(path, "", 0, NULL)
                       : unlink(path) == 0 || errno == ENOENT;
    return saved || error_set(err, "the colours will not be remembered: cannot write in %s", folder);
}

#include "cli/start_still.h"

#include "base/file.h"
#include "base/text.h"

#include <stdio.h>
#include <unistd.h>

static void cut_extension(char *name)
{
    char *dot = strrchr(name, '.');
    if (dot)
        *dot = 0;
}

static char *still_path(const char *source)
{
    g_autofree char *stem = g_path_get_basename(source), *here = g_get_current_dir();
    if (file_has_extension(stem, ".gz") || file_has_extension(stem, ".fz"))
        cut_extension(stem);
    cut_extension(stem);
    return g_strdup_printf("%s/%s-stereo.png", access(here, W_OK) == 0 ? here : g_get_home_dir(), stem);
}

bool start_still(const struct options *given, struct error *err)
{
    struct options options = *given;
    options.source = given->source ? given->source : "galaxy";
    g_autofree char *path = still_path(options.source);
    options.output = path;
    options.settings = (struct patch){0};
    patch_set(&options.settings, "stereo", "side-by-side", err);
    patch_merge(&options.settings, &given->settings);
    fputs("There is no display, so a stereo still is being rendered instead.\n", stderr);
    if (!render_run(&options, err))
        return false;
    g_autofree char *printable = text_printable(path);
    printf("Wrote %s%s.\n", printable,
           options.settings.values.stereo == STEREO_SIDE_BY_SIDE ? " (side by side, the left eye on the left)" : "");
    return true;
}

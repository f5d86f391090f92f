#include "display/headset/hush.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

struct hush hush_begin(void)
{
    struct hush hush = {.real_fd = -1, .capture_fd = -1};
    if (g_getenv("XR_LOADER_DEBUG"))
        return hush;
    hush.real_fd = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0);
    if (hush.real_fd >= 0)
        hush.capture_fd = memfd_create("stderr", MFD_CLOEXEC);
    if (hush.capture_fd >= 0)
        dup2(hush.capture_fd, STDERR_FILENO);
    return hush;
}

static void pass_on_own_lines(int capture_fd)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new_from_fd(capture_fd, FALSE, NULL);
    if (!file || g_mapped_file_get_length(file) == 0)
        return;
    g_autofree char *text = g_strndup(g_mapped_file_get_contents(file), g_mapped_file_get_length(file));
    g_autofree char *prefix = g_strconcat(program_invocation_short_name, ": ", NULL);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++)
        if (g_str_has_prefix(*line, prefix))
            fprintf(stderr, "%s\n", *line);
}

void hush_end(struct hush hush)
{
    if (hush.capture_fd >= 0) {
        flockfile(stderr);
        dup2(hush.real_fd, STDERR_FILENO);
        pass_on_own_lines(hush.capture_fd);
        funlockfile(stderr);
        close(hush.capture_fd);
    }
    if (hush.real_fd >= 0)
        close(hush.real_fd);
}

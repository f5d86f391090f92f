#include "base/file.h"

#include <errno.h>
#include <glib.h>
#include <sys/stat.h>
#include <unistd.h>

bool file_check(const char *path, int64_t *size_bytes, struct error *err)
{
    struct stat status;
    if (stat(path, &status) != 0 || access(path, R_OK) != 0)
        return error_set(err, "%s: %s", path, g_strerror(errno));
    if (!S_ISREG(status.st_mode))
        return error_set(err, "%s: %s", path,
                         S_ISDIR(status.st_mode) ? "is a folder, not a file" : "not a regular file");
    if (size_bytes)
        *size_bytes = status.st_size;
    return true;
}

char *file_read(const char *path, int max_mb, size_t *size, struct error *err)
{
    int64_t size_bytes = 0;
    if (!file_check(path, &size_bytes, err))
        return NULL;
    char *bytes = NULL;
    g_autoptr(GError) failure = NULL;
    if (size_bytes > (int64_t)max_mb << 20)
        error_set(err, "%s: too large (the limit is %d MB)", path, max_mb);
    else if (!g_file_get_contents(path, &bytes, size, &failure))
        error_set(err, "%s", failure->message);
    return bytes;
}

bool file_same(const char *a, const char *b)
{
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

bool file_refuse_input(const char *path, struct error *err)
{
    return error_set(err, "%s is an input, so it will not be overwritten", path);
}

static bool replace(const char *path, const void *bytes, size_t size, GFileSetContentsFlags care, struct error *err)
{
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode))
        return error_set(err, "cannot write %s: it exists and is not a regular file", path);
    g_autoptr(GError) failure = NULL;
    if (!g_file_set_contents_full(path, bytes, (gssize)size, G_FILE_SET_CONTENTS_CONSISTENT | care, 0666, &failure))
        return error_set(err, "cannot write %s: %s", path, failure->message);
    return true;
}

bool file_replace(const char *path, const void *bytes, size_t size, struct error *err)
{
    return replace(path, bytes, size, G_FILE_SET_CONTENTS_ONLY_EXISTING, err);
}

bool file_replace_durably(const char *path, const void *bytes, size_t size, struct error *err)
{
    return replace(path, bytes, size, G_FILE_SET_CONTENTS_DURABLE, err);
}

bool file_has_extension(const char *path, const char *extension)
{
    g_autofree char *lower = g_ascii_strdown(path, -1);
    return g_str_has_suffix(lower, extension);
}

char *file_resolve(const char *name, const char *folder)
{
    if (g_str_has_prefix(name, "~/"))
        return g_build_filename(g_get_home_dir(), name + 2, NULL);
    return g_path_is_absolute(name) ? g_strdup(name) : g_build_filename(folder, name, NULL);
}

char *file_absolute(const char *name)
{
    if (g_path_is_absolute(name))
        return g_strdup(name);
    if (g_str_has_prefix(name, "~/") && !g_file_test("~", G_FILE_TEST_IS_DIR))
        return g_build_filename(g_get_home_dir(), name + 1, NULL);
    /* ".." is left to the kernel, since it means something else after a symbolic link. */
    g_autofree char *here = g_get_current_dir();
    return strstr(name, "..") ? g_build_filename(here, name, NULL) : g_canonicalize_filename(name, here);
}

struct file_stamp file_stamp_of(const char *path)
{
    struct stat status;
    if (!g_path_is_absolute(path) || stat(path, &status) != 0)
        return (struct file_stamp){0};
    return (struct file_stamp){(int64_t)status.st_ino, status.st_size, status.st_ctim.tv_sec, status.st_ctim.tv_nsec};
}

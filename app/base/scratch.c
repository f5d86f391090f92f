#include "base/scratch.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <unistd.h>

static int create_in(const char *folder)
{
    g_mkdir_with_parents(folder, 0700);
    g_autofree char *path = g_build_filename(folder, "vitrine-scratch-XXXXXX", NULL);
    int descriptor = g_mkstemp_full(path, O_RDWR | O_CLOEXEC, 0600);
    if (descriptor >= 0)
        g_unlink(path);
    return descriptor;
}

static bool fail(struct error *err)
{
    return error_set(err, "cannot write a working copy in the cache folder (XDG_CACHE_HOME): %s", g_strerror(errno));
}

int scratch_create(struct error *err)
{
    /* The cache folder comes first because the temporary folder is often held in memory. */
    g_autofree char *cache = g_build_filename(g_get_user_cache_dir(), "vitrine", NULL);
    int descriptor = create_in(cache);
    if (descriptor < 0)
        descriptor = create_in(g_get_tmp_dir());
    if (descriptor < 0)
        fail(err);
    return descriptor;
}

bool scratch_write(int descriptor, int64_t offset, const void *bytes, size_t size, struct error *err)
{
    for (size_t done = 0; done < size;) {
        ssize_t count = pwrite(descriptor, (const char *)bytes + done, size - done, offset + (int64_t)done);
        if (count < 0 && errno != EINTR)
            return fail(err);
        done += (size_t)MAX(count, 0);
    }
    return true;
}

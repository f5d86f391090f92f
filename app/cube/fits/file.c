#include "cube/fits/file.h"

#include "cube/fits/gzip.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

static bool starts_with(const struct fits_file *file, const char *magic)
{
    char start[8];
    struct error ignored;
    return fits_file_read(file, 0, start, strlen(magic), &ignored) && memcmp(start, magic, strlen(magic)) == 0;
}

static bool check_signature(const struct fits_file *file, struct error *err)
{
    static const struct {
        const char *magic, *kind;
    } others[] = {{"BZh", "a bzip2 archive"},
                  {"\3757zXZ", "an xz archive"},
                  {"PK\3\4", "a zip archive"},
                  {"\37\235", "a .Z archive"},
                  {"\211HDF", "an HDF5 file"}};
    if (file->size == 0)
        return error_set(err, "the file is empty");
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++)
        if (starts_with(file, others[i].magic))
            return error_set(err, "not a FITS file, but %s", others[i].kind);
    return starts_with(file, "SIMPLE") || error_set(err, "not a FITS file: it does not start with SIMPLE");
}

bool fits_file_open(struct fits_file *file, const char *path, struct progress *progress, struct error *err)
{
    *file = (struct fits_file){.descriptor = open(path, O_RDONLY | O_CLOEXEC)};
    if (file->descriptor < 0)
        return error_set(err, "%s", g_strerror(errno));
    file->size = lseek(file->descriptor, 0, SEEK_END);
    if (starts_with(file, "\37\213")) {
        int archive = file->descriptor;
        *file = (struct fits_file){.descriptor = -1};
        file->gzip = gzip_open(archive, &file->descriptor, progress, err);
        if (!file->gzip)
            return false;
    }
    return fits_file_reach(file, BLOCK_BYTES, err) && check_signature(file, err);
}

bool fits_file_reach(struct fits_file *file, int64_t size, struct error *err)
{
    return !file->gzip || gzip_inflate(file->gzip, size, &file->size, err);
}

bool fits_file_settle(struct fits_file *file, struct error *err)
{
    bool sound = !file->gzip || gzip_verify(file->gzip, err);
    gzip_close(g_steal_pointer(&file->gzip));
    return sound;
}

bool fits_file_read(const struct fits_file *file, int64_t offset, void *bytes, size_t size, struct error *err)
{
    for (size_t done = 0; done < size;) {
        ssize_t count = pread(file->descriptor, (char *)bytes + done, size - done, offset + (int64_t)done);
        if (count == 0)
            return error_set(err, "the file has been truncated since it was opened");
        if (count < 0 && errno != EINTR)
            return error_set(err, "cannot read the file: %s", g_strerror(errno));
        done += (size_t)MAX(count, 0);
    }
    return true;
}

void fits_file_close(struct fits_file *file)
{
    gzip_close(file->gzip);
    if (file->descriptor >= 0)
        close(file->descriptor);
    *file = (struct fits_file){.descriptor = -1};
}

bool fits_status_check(int status, const char *doing, struct error *err)
{
    if (status == 0)
        return true;
    char cause[FLEN_STATUS];
    fits_get_errstatus(status, cause);
    fits_clear_errmsg();
    return error_set(err, "cannot %s: %s", doing, cause);
}

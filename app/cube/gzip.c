#include "cube/gzip.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <unistd.h>
#include <zlib.h>

enum { PIECE_BYTES = 1 << 18 };

struct gzip {
    gzFile stream;
    double archive_bytes;
    int inflated;
    char *folder;
    struct progress *progress;
    char piece[PIECE_BYTES];
};

static int create_nameless(const char *folder)
{
    g_mkdir_with_parents(folder, 0700);
    g_autofree char *path = g_build_filename(folder, "vitrine-inflated-XXXXXX", NULL);
    int descriptor = g_mkstemp_full(path, O_RDWR | O_CLOEXEC, 0600);
    if (descriptor >= 0)
        g_unlink(path);
    return descriptor;
}

/* The cache folder comes first because the temporary folder is often held in memory. */
static bool create_output(struct gzip *gzip, struct error *err)
{
    gzip->folder = g_build_filename(g_get_user_cache_dir(), "vitrine", NULL);
    gzip->inflated = create_nameless(gzip->folder);
    if (gzip->inflated < 0) {
        g_free(gzip->folder);
        gzip->folder = g_strdup(g_get_tmp_dir());
        gzip->inflated = create_nameless(gzip->folder);
    }
    return gzip->inflated >= 0 || error_set(err, "cannot inflate it into %s: %s", gzip->folder, g_strerror(errno));
}

struct gzip *gzip_open(int archive, int *inflated, struct progress *progress, struct error *err)
{
    struct gzip *gzip = g_new0(struct gzip, 1);
    gzip->progress = progress;
    gzip->archive_bytes = (double)lseek(archive, 0, SEEK_END);
    lseek(archive, 0, SEEK_SET);
    gzip->stream = gzdopen(archive, "rb");
    if (!gzip->stream) {
        close(archive);
        error_set(err, "cannot start to inflate it");
    } else if (create_output(gzip, err)) {
        gzbuffer(gzip->stream, PIECE_BYTES / 2);
        *inflated = gzip->inflated;
        return gzip;
    }
    gzip_close(gzip);
    return NULL;
}

/* An archive that is cut short just ends early: the caller knows how much should have been there. */
static bool next_piece(struct gzip *gzip, size_t *size, struct error *err)
{
    int count = gzread(gzip->stream, gzip->piece, PIECE_BYTES), code;
    const char *message = gzerror(gzip->stream, &code);
    if (code != Z_OK && code != Z_BUF_ERROR) {
        const char *cause = strstr(message, ": ");
        return error_set(err, "the gzip data are damaged (%s)", cause ? cause + 2 : message);
    }
    *size = (size_t)MAX(count, 0);
    return progress_report(gzip->progress, (double)gzoffset(gzip->stream) / gzip->archive_bytes, err);
}

static bool keep_piece(struct gzip *gzip, size_t size, struct error *err)
{
    for (size_t done = 0; done < size;) {
        ssize_t count = write(gzip->inflated, gzip->piece + done, size - done);
        if (count < 0 && errno != EINTR)
            return error_set(err, "cannot inflate it into %s: %s", gzip->folder, g_strerror(errno));
        done += (size_t)MAX(count, 0);
    }
    return true;
}

bool gzip_inflate(struct gzip *gzip, int64_t wanted, int64_t *size, struct error *err)
{
    for (size_t piece = 1; piece > 0 && *size < wanted; *size += (int64_t)piece)
        if (!next_piece(gzip, &piece, err) || !keep_piece(gzip, piece, err))
            return false;
    return true;
}

bool gzip_verify(struct gzip *gzip, struct error *err)
{
    for (size_t piece = 1; piece > 0;)
        if (!next_piece(gzip, &piece, err))
            return false;
    return true;
}

void gzip_close(struct gzip *gzip)
{
    if (!gzip)
        return;
    if (gzip->stream)
        gzclose(gzip->stream);
    g_free(gzip->folder);
    g_free(gzip);
}

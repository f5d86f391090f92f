#include "cube/fits/gzip.h"

#include "base/scratch.h"

#include <glib.h>
#include <unistd.h>
#include <zlib.h>

enum { PIECE_BYTES = 1 << 18 };

struct gzip {
    gzFile stream;
    double archive_bytes;
    int inflated;
    struct progress *progress;
    char piece[PIECE_BYTES];
};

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
    } else if ((gzip->inflated = scratch_create(err)) >= 0) {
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

bool gzip_inflate(struct gzip *gzip, int64_t wanted, int64_t *size, struct error *err)
{
    for (size_t piece = 1; piece > 0 && *size < wanted; *size += (int64_t)piece)
        if (!next_piece(gzip, &piece, err) || !scratch_write(gzip->inflated, *size, gzip->piece, piece, err))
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
    g_free(gzip);
}

/* Walks the HDUs. cfitsio would do it too, but it stops at faults in a header that do not matter here. */
#include "cube/fits/file.h"

#include <math.h>

enum { MAX_HDUS = 10000, MAX_HEADER_BLOCKS = 30000 };
static const double max_data_bytes = 0x1p43;

void fits_hdu_clear(struct fits_hdu *hdu)
{
    header_destroy(g_steal_pointer(&hdu->header));
}

static bool read_header(struct fits_file *file, struct fits_hdu *hdu, int64_t offset, struct error *err)
{
    for (int blocks = 0; blocks < MAX_HEADER_BLOCKS; blocks++, offset += BLOCK_BYTES) {
        char block[BLOCK_BYTES];
        if (!fits_file_reach(file, offset + BLOCK_BYTES, err))
            return false;
        if (file->size < offset + BLOCK_BYTES)
            return error_set(err, "the file is truncated: it ends after %" G_GINT64_FORMAT " bytes, inside a header",
                             file->size);
        if (!fits_file_read(file, offset, block, sizeof block, err))
            return false;
        hdu->data_start = offset + BLOCK_BYTES;
        for (size_t at = 0; at < sizeof block; at += CARD_BYTES)
            if (!header_add_card(hdu->header, block + at, CARD_BYTES))
                return true;
    }
    return error_set(err, "the header of HDU %d has no END card", hdu->index);
}

static bool read_count(const struct header *header, const char *key, double limit, double *count, struct error *err)
{
    *count = header_number(header, key, NAN);
    if (!(*count >= 0 && *count == floor(*count)))
        return error_set(err, "the header is damaged: %s is '%s', not a count", key, header_text(header, key));
    return *count <= limit ||
           error_set(err, "%s is %s, which is too large: the limit is %.0f", key, header_text(header, key), limit);
}

/* With the prefix "Z", this is the layout of the image inside a table of tiles. */
static bool read_layout(struct fits_hdu *hdu, const char *prefix, double *bytes, struct error *err)
{
    struct header_key key = header_key("%sBITPIX", prefix);
    double bits = header_number(hdu->header, key.text, 0), count;
    if (bits != 8 && bits != 16 && fabs(bits) != 32 && fabs(bits) != 64)
        return error_set(err, "the header is damaged: %s is '%s'", key.text, header_text(hdu->header, key.text));
    if (!read_count(hdu->header, header_key("%sNAXIS", prefix).text, FITS_MAX_AXES, &count, err))
        return false;
    hdu->bitpix = (int)bits;
    hdu->axis_count = (int)count;
    *bytes = count > 0 ? fabs(bits) / 8 : 0;
    for (int axis = 0; axis < hdu->axis_count; axis++) {
        if (!read_count(hdu->header, header_key("%sNAXIS%d", prefix, axis + 1).text, max_data_bytes, &count, err))
            return false;
        hdu->length[axis] = (int64_t)count;
        *bytes *= count;
    }
    return *bytes <= max_data_bytes ||
           error_set(err, "the header claims %.3g bytes of data, which is too large: the limit is 8 TiB", *bytes);
}

static bool describe(struct fits_hdu *hdu, struct error *err)
{
    const char *extension = header_text(hdu->header, "XTENSION");
    double bytes = 0, heap = 0;
    if (g_str_equal(header_text(hdu->header, "GROUPS"), "T") && header_number(hdu->header, "NAXIS1", 1) == 0)
        return error_set(err, "it holds random groups, such as visibilities, not an image cube");
    if (!read_layout(hdu, "", &bytes, err))
        return false;
    hdu->is_image = hdu->index == 0 || g_str_equal(extension, "IMAGE");
    if (!hdu->is_image && *header_text(hdu->header, "PCOUNT") &&
        !read_count(hdu->header, "PCOUNT", max_data_bytes, &heap, err))
        return false;
    hdu->data_bytes = (int64_t)(bytes + heap);
    hdu->is_tiled = !hdu->is_image && g_str_equal(header_text(hdu->header, "ZIMAGE"), "T");
    hdu->is_image |= hdu->is_tiled;
    return !hdu->is_tiled || read_layout(hdu, "Z", &bytes, err);
}

static int64_t padded_end(const struct fits_hdu *hdu)
{
    return hdu->data_start + (hdu->data_bytes + BLOCK_BYTES - 1) / BLOCK_BYTES * BLOCK_BYTES;
}

bool fits_hdu_next(struct fits_file *file, struct fits_hdu *hdu, struct error *err)
{
    int64_t offset = padded_end(hdu);
    if (offset > 0 && !fits_hdu_check_complete(file, hdu, err))
        return false;
    fits_hdu_clear(hdu);
    *hdu = (struct fits_hdu){.index = offset > 0 ? hdu->index + 1 : 0, .header_start = offset};
    char start[8];
    if (!fits_file_reach(file, offset + BLOCK_BYTES, err))
        return false;
    if (offset > 0 && (!fits_file_read(file, offset, start, sizeof start, err) || memcmp(start, "XTENSION", 8) != 0))
        return true;
    if (hdu->index == MAX_HDUS)
        return error_set(err, "the file has too many HDUs: the limit is %d", MAX_HDUS);
    hdu->header = header_create();
    return read_header(file, hdu, offset, err) && describe(hdu, err);
}

bool fits_hdu_check_complete(struct fits_file *file, const struct fits_hdu *hdu, struct error *err)
{
    int64_t needed = hdu->data_start + hdu->data_bytes;
    if (!fits_file_reach(file, padded_end(hdu), err))
        return false;
    return file->size >= needed ||
           error_set(err, "the file is truncated: it %s %" G_GINT64_FORMAT " bytes, but HDU %d needs %" G_GINT64_FORMAT,
                     file->gzip ? "inflates to" : "has", file->size, hdu->index, needed);
}

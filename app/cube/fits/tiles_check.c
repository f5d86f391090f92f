/* Finds the damage to a table of tiles that cfitsio would misread, or crash on without naming it. */
#include "cube/fits/image.h"

enum { PIECE_BYTES = 1 << 16, MAX_COLUMNS = 16 };
static const double max_tile_voxels = 0x1p28;

double fits_tiles_side(const struct fits_hdu *hdu, int axis)
{
    return header_axis_number(hdu->header, "ZTILE", axis, axis == 0 ? (double)hdu->length[0] : 1);
}

static bool check_whole_number(const struct header *header, const char *key, double min, double max, struct error *err)
{
    double number = header_number(header, key, NAN);
    return !g_hash_table_contains(header->values, key) || (number >= min && number <= max && number == floor(number)) ||
           error_set(err, "the header is damaged: %s is '%s'", key, header_text(header, key));
}

static bool check_tiling(const struct fits_hdu *hdu, struct error *err)
{
    double tiles = 1, tile_voxels = 1;
    for (int axis = 0; axis < hdu->axis_count; axis++) {
        if (!check_whole_number(hdu->header, header_key("ZTILE%d", axis + 1).text, 1, INFINITY, err))
            return false;
        tiles *= ceil((double)hdu->length[axis] / fits_tiles_side(hdu, axis));
        tile_voxels *= fits_tiles_side(hdu, axis);
    }
    if (tile_voxels > max_tile_voxels)
        return error_set(err, "its compressed tiles of %.3g voxels are too large: the limit is %.0f", tile_voxels,
                         max_tile_voxels);
    double rows = header_number(hdu->header, "NAXIS2", 0);
    return rows == tiles ||
           error_set(err, "the header is damaged: the image needs %.0f compressed tiles, but has %.0f", tiles, rows);
}

static bool check_parameters(const struct header *header, struct error *err)
{
    bool is_rice = g_str_has_prefix(header_text(header, "ZCMPTYPE"), "RICE");
    return check_whole_number(header, "TFIELDS", 1, MAX_COLUMNS, err) &&
           check_whole_number(header, "ZDITHER0", 0, 10000, err) &&
           (!is_rice || check_whole_number(header, "ZVAL1", 1, 1024, err));
}

/* Adds bytes of the file to a FITS checksum. */
static bool add_up(const struct fits_image *image, int64_t start, int64_t bytes, uint64_t *sum,
                   struct progress *progress, struct error *err)
{
    for (int64_t done = 0; done < bytes; done += PIECE_BYTES) {
        uint32_t words[PIECE_BYTES / sizeof(uint32_t)] = {0};
        if (!progress_report(progress, (double)done / (double)bytes, err) ||
            !fits_file_read(&image->file, start + done, words, (size_t)MIN(PIECE_BYTES, bytes - done), err))
            return false;
        for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
            *sum += GUINT32_FROM_BE(words[i]);
        while (*sum >> 32)
            *sum = (*sum & UINT32_MAX) + (*sum >> 32);
    }
    return true;
}

/* A flipped bit in a tile spoils all the values after it. But some writers copy the DATASUM of the uncompressed
 * original, so it is believed only if the header's own checksum vouches for it. */
static bool check_sum(const struct fits_image *image, struct progress *progress, struct error *err)
{
    const struct fits_hdu *hdu = &image->hdu;
    double recorded = header_number(hdu->header, "DATASUM", 0);
    if (recorded <= 0 || recorded > UINT32_MAX)
        return true;
    uint64_t data = 0, whole = (uint64_t)recorded;
    if (!add_up(image, hdu->data_start, hdu->data_bytes, &data, progress, err) ||
        !add_up(image, hdu->header_start, hdu->data_start - hdu->header_start, &whole, NULL, err))
        return false;
    if (data == (uint64_t)recorded)
        return true;
    cube_note(image->cube, "DATASUM does not match the data, but CHECKSUM is out of date too, so both are ignored.");
    return whole != UINT32_MAX || error_set(err, "the compressed data are damaged: they do not match DATASUM");
}

/* Each row says where in the heap its tile lies. */
struct table {
    LONGLONG rows, heap_bytes;
    bool is_in_heap[MAX_COLUMNS];
};

static bool check_column(fitsfile *fits, const struct table *table, int column, struct error *err)
{
    enum { BATCH = 1024 };
    int status = 0;
    for (LONGLONG row = 0; row < table->rows && status == 0; row += BATCH) {
        LONGLONG lengths[BATCH], offsets[BATCH], count = MIN(BATCH, table->rows - row);
        fits_read_descriptsll(fits, column + 1, row + 1, count, lengths, offsets, &status);
        for (LONGLONG i = 0; status == 0 && i < count; i++)
            if (lengths[i] < 0 || offsets[i] < 0 || lengths[i] > table->heap_bytes - offsets[i])
                return error_set(err, "the compressed data are damaged: tile %lld lies outside them", row + i + 1);
    }
    return fits_status_check(status, "read its table", err);
}

static GBytes *check_columns(fitsfile *fits, const void *request, struct error *err)
{
    const struct table *table = request;
    for (int column = 0; column < MAX_COLUMNS; column++)
        if (table->is_in_heap[column] && !check_column(fits, table, column, err))
            return NULL;
    return g_bytes_new(NULL, 0);
}

static bool check_rows(const struct fits_image *image, struct error *err)
{
    const struct header *header = image->hdu.header;
    struct table table = {.rows = (LONGLONG)header_number(header, "NAXIS2", 0),
                          .heap_bytes = (LONGLONG)header_number(header, "PCOUNT", 0)};
    for (int column = 0; column < MAX_COLUMNS; column++)
        table.is_in_heap[column] = strpbrk(header_axis_text(header, "TFORM", column), "PQ");
    g_autoptr(GBytes) passed = fits_tiles_run(image, check_columns, &table, sizeof table, err);
    return passed != NULL;
}

bool fits_tiles_check(const struct fits_image *image, struct progress *progress, struct error *err)
{
    return check_tiling(&image->hdu, err) && check_parameters(image->hdu.header, err) &&
           check_sum(image, progress, err) && check_rows(image, err);
}

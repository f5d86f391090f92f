/* Tile-compressed voxels, through cfitsio. */
#include "cube/fits/image.h"

struct subset {
    long first[FITS_MAX_AXES], last[FITS_MAX_AXES], step[FITS_MAX_AXES];
    size_t count;
    double scale, zero, blank; /* the last is NaN if there is none */
};

struct decompressed {
    bool met_overflow;
    float voxels[];
};

static size_t decompressed_bytes(const struct subset *subset)
{
    return sizeof(struct decompressed) + subset->count * sizeof(float);
}

/* cfitsio is asked for stored numbers, so that they are scaled and blanked exactly as those of a plain file. */
static bool read_stored(fitsfile *fits, struct subset *subset, double *stored, struct error *err)
{
    double blank = NAN;
    int status = 0, any_blank;
    fits_set_bscale(fits, 1, 0, &status);
    fits_read_subset(fits, TDOUBLE, subset->first, subset->last, subset->step, &blank, stored, &any_blank, &status);
    /* The decoders' own failures have no message. */
    return fits_status_check(status < SAME_FILE && status != 0 ? DATA_DECOMPRESSION_ERR : status,
                             "decompress its tiles", err);
}

static void scale_stored(const struct subset *subset, const double *stored, struct decompressed *result)
{
    struct cube cube = {0};
    struct fits_image image = {.scale = subset->scale, .zero = subset->zero, .cube = &cube};
    for (size_t i = 0; i < subset->count; i++)
        result->voxels[i] = stored[i] == subset->blank ? NAN : fits_image_value(&image, stored[i]);
    result->met_overflow = cube.met_overflow;
}

static GBytes *decompress(fitsfile *fits, const void *request, struct error *err)
{
    struct subset subset = *(const struct subset *)request;
    double *stored = g_try_new(double, subset.count);
    struct decompressed *result = g_try_malloc(decompressed_bytes(&subset));
    GBytes *bytes = NULL;
    if (!stored || !result) {
        error_set(err, "not enough memory to decompress its tiles");
    } else if (read_stored(fits, &subset, stored, err)) {
        scale_stored(&subset, stored, result);
        bytes = g_bytes_new_take(g_steal_pointer(&result), decompressed_bytes(&subset));
    }
    g_free(stored);
    g_free(result);
    return bytes;
}

static struct subset subset_of(const struct fits_image *image, const struct fits_box *box)
{
    struct subset subset = {
        .count = 1, .scale = image->scale, .zero = image->zero, .blank = image->has_blank ? (double)image->blank : NAN};
    for (int axis = 0; axis < image->hdu.axis_count; axis++) {
        subset.first[axis] = box->start[axis] + 1;
        subset.last[axis] = box->start[axis] + box->size[axis];
        subset.step[axis] = 1;
        subset.count *= (size_t)box->size[axis];
    }
    return subset;
}

GBytes *fits_tiles_run(const struct fits_image *image, fits_task *task, const void *request, size_t request_bytes,
                       struct error *err)
{
    struct fits_guard *guard = g_async_queue_try_pop(image->idle_guards);
    guard = guard ? guard : fits_guard_open(&image->file, image->hdu.index, err);
    GBytes *result = guard ? fits_guard_run(guard, task, request, request_bytes, err) : NULL;
    if (result)
        g_async_queue_push(image->idle_guards, guard);
    else
        fits_guard_close(guard);
    return result;
}

bool fits_tiles_read(const struct fits_image *image, const struct fits_box *box, float *voxels, struct error *err)
{
    struct subset subset = subset_of(image, box);
    g_autoptr(GBytes) result = fits_tiles_run(image, decompress, &subset, sizeof subset, err);
    if (!result)
        return false;
    const struct decompressed *read = g_bytes_get_region(result, decompressed_bytes(&subset), 0, 1);
    if (!read)
        return error_set(err, "the compressed data are damaged");
    memcpy(voxels, read->voxels, subset.count * sizeof *voxels);
    if (read->met_overflow)
        image->cube->met_overflow = true;
    return true;
}

static GBytes *decompress_exactly(fitsfile *fits, const void *request, struct error *err)
{
    struct subset subset = *(const struct subset *)request;
    g_autofree double *stored = g_new(double, subset.count);
    return read_stored(fits, &subset, stored, err)
               ? g_bytes_new_take(g_steal_pointer(&stored), subset.count * sizeof(double))
               : NULL;
}

/* Doubles hold every number exactly, since tiles of 64-bit integers are refused. */
bool fits_tiles_read_ids(const struct fits_image *image, const struct fits_box *box, int64_t *ids, struct error *err)
{
    struct subset subset = subset_of(image, box);
    g_autoptr(GBytes) result = fits_tiles_run(image, decompress_exactly, &subset, sizeof subset, err);
    if (!result)
        return false;
    const double *stored = g_bytes_get_region(result, sizeof(double), 0, subset.count);
    for (size_t i = 0; stored && i < subset.count; i++)
        ids[i] = stored[i] == subset.blank ? 0 : cube_id_of(stored[i] * image->scale + image->zero);
    return stored || error_set(err, "the compressed data are damaged");
}

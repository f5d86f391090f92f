/* Tile-compressed voxels, through cfitsio. */
#include "cube/fits_image.h"

/* The handle yields stored numbers, so that they are scaled and blanked exactly as those of a plain file. */
static struct fits_handle *borrow_handle(const struct fits_image *image, struct error *err)
{
    struct fits_handle *handle = g_async_queue_try_pop(image->idle_handles);
    if (handle)
        return handle;
    handle = fits_handle_open(&image->file, image->hdu.index, err);
    int status = 0;
    if (handle)
        fits_set_bscale(handle->fits, 1, 0, &status);
    return handle;
}

static bool read_part(const struct fits_image *image, fitsfile *fits, const struct fits_box *box, size_t count,
                      float *voxels, struct error *err)
{
    long first[FITS_MAX_AXES], last[FITS_MAX_AXES], step[FITS_MAX_AXES];
    for (int axis = 0; axis < image->hdu.axis_count; axis++) {
        first[axis] = box->start[axis] + 1;
        last[axis] = box->start[axis] + box->size[axis];
        step[axis] = 1;
    }
    g_autofree double *stored = g_try_new(double, count);
    if (!stored)
        return error_set(err, "not enough memory to decompress its tiles");
    double blank = NAN;
    int status = 0, any_blank;
    fits_read_subset(fits, TDOUBLE, first, last, step, &blank, stored, &any_blank, &status);
    if (!fits_status_check(status, "decompress its tiles", err))
        return false;
    for (size_t i = 0; i < count; i++)
        voxels[i] = image->has_blank && stored[i] == (double)image->blank ? NAN : fits_image_value(image, stored[i]);
    return true;
}

bool fits_tiles_read(const struct fits_image *image, const struct fits_box *box, float *voxels, struct error *err)
{
    struct fits_handle *handle = borrow_handle(image, err);
    if (!handle)
        return false;
    size_t count = 1;
    for (int axis = 0; axis < image->hdu.axis_count; axis++)
        count *= (size_t)box->size[axis];
    bool ok = read_part(image, handle->fits, box, count, voxels, err);
    g_async_queue_push(image->idle_handles, handle);
    return ok;
}

/* Tile-compressed voxels, through cfitsio. */
#include "cube/fits_image.h"

static const double max_tile_voxels = 0x1p28;

double fits_tiles_side(const struct fits_hdu *hdu, int axis)
{
    return floor(header_axis_number(hdu->header, "ZTILE", axis, axis == 0 ? (double)hdu->length[0] : 1));
}

bool fits_tiles_check(const struct fits_hdu *hdu, struct error *err)
{
    double tiles = 1, tile_voxels = 1;
    for (int axis = 0; axis < hdu->axis_count; axis++) {
        double length = (double)hdu->length[axis];
        double side = fits_tiles_side(hdu, axis);
        if (side < 1)
            return error_set(err, "the header is damaged: ZTILE%d is below 1", axis + 1);
        tiles *= ceil(length / side);
        tile_voxels *= side;
    }
    if (tile_voxels > max_tile_voxels)
        return error_set(err, "its compressed tiles of %.3g voxels are too large: the limit is %.0f", tile_voxels,
                         max_tile_voxels);
    double rows = header_number(hdu->header, "NAXIS2", 0);
    return rows == tiles ||
           error_set(err, "the header is damaged: the image needs %.0f compressed tiles, but has %.0f", tiles, rows);
}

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

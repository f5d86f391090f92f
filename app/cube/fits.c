#include "cube/fits.h"

#include "base/file.h"
#include "cube/fits/describe.h"
#include "cube/fits/image.h"

/* Leaves image->cube, once that exists, to own the image. */
static bool open_image(struct fits_image *image, const struct fits_desc *desc, struct error *err)
{
    struct fits_hdu *hdu = &image->hdu;
    if (!fits_file_open(&image->file, desc->path, desc->progress, err) ||
        !fits_choose_hdu(&image->file, desc->hdu, hdu, err) || !fits_choose_axes(hdu, &image->axes, err))
        return false;
    int shape[3];
    for (int axis = 0; axis < 3; axis++) {
        int64_t length = hdu->length[image->axes.of[axis]];
        if (length > MAX_AXIS_LENGTH)
            return error_set(err, "axis %d has %" G_GINT64_FORMAT " voxels, which is too large: the limit is %d",
                             image->axes.of[axis] + 1, length, MAX_AXIS_LENGTH);
        shape[axis] = (int)length;
    }
    if (!fits_hdu_check_complete(&image->file, hdu, err))
        return false;
    struct cube *cube = image->cube =
        cube_create(shape, (struct cube_reader){fits_image_read, fits_image_close, image});
    cube->read_ids = desc->is_mask ? fits_image_read_ids : NULL;
    cube->hdu = hdu->index;
    const char *name = header_text(hdu->header, "EXTNAME");
    if (hdu->index > 0 && fits_is_automatic(desc->hdu))
        cube_note(cube, "HDU %d (%s) is taken as the science cube.", hdu->index, *name ? name : "unnamed");
    if (!fits_choose_planes(hdu, desc->stokes, &image->axes, cube, err))
        return false;
    fits_describe(cube, &(struct world_source){hdu->header, image->axes.of, &image->file});
    return fits_file_settle(&image->file, err) && fits_image_prepare(image, desc->progress, err) &&
           fits_image_stage(image, desc->progress, err);
}

struct cube *fits_open_cube(const struct fits_desc *desc, struct error *err)
{
    if (!file_check(desc->path, NULL, err))
        return NULL;
    struct fits_image *image = g_new0(struct fits_image, 1);
    image->path = g_strdup(desc->path);
    if (open_image(image, desc, err))
        return image->cube;
    if (image->cube)
        cube_unref(image->cube);
    else
        fits_image_close(image);
    error_prefix(err, "%s", desc->path);
    return NULL;
}

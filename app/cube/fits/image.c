#include "cube/fits/image.h"

enum { SAMPLE_COUNT = 2048, MAX_PLAIN_EXPONENT = 30 };

static void read_blank(struct fits_image *image)
{
    const char *text = header_text(image->hdu.header, "BLANK");
    if (*text && image->hdu.bitpix < 0) {
        cube_note(image->cube, "BLANK is ignored: it has no meaning for floating-point data, whose blanks are NaN.");
    } else if (*text) {
        double number = header_number(image->hdu.header, "BLANK", NAN);
        image->has_blank = !isnan(number);
        image->blank = fabs(number) < 0x1p53 ? (int64_t)number : g_ascii_strtoll(text, NULL, 10);
        if (!image->has_blank)
            cube_note(image->cube, "BLANK is ignored: '%s' is not a number.", text);
    }
}

/* Voxels are floats, so data of a magnitude that floats cannot hold are read in a multiple of their unit. */
static bool fit_into_floats(struct fits_image *image, struct error *err)
{
    double stored[SAMPLE_COUNT], largest = NAN;
    size_t count = SAMPLE_COUNT, extreme = 0, usable = 0;
    if (!fits_plain_sample(image, stored, &count, err))
        return false;
    for (size_t i = 0; i < count; i++) {
        double value = fabs(stored[i] * image->scale + image->zero);
        /* Writers mark blanks with the largest double, too. */
        if (value > 1e-305 && value < 1e305) {
            double exponent = floor(log10(value));
            usable++;
            extreme += fabs(exponent) > MAX_PLAIN_EXPONENT;
            largest = fmax(largest, exponent);
        }
    }
    if (extreme * 2 <= usable || fabs(largest) <= MAX_PLAIN_EXPONENT)
        return true;
    image->scale *= pow(10, -largest);
    image->zero *= pow(10, -largest);
    g_autofree char *unit = g_strdup_printf("10**%.0f %s", largest, image->cube->unit);
    g_strlcpy(image->cube->unit, g_strstrip(unit), sizeof image->cube->unit);
    cube_note(image->cube, "The values are beyond the range of 32-bit floats, so they are given in units of %s.", unit);
    return true;
}

bool fits_image_prepare(struct fits_image *image, struct progress *progress, struct error *err)
{
    const struct header *header = image->hdu.header;
    if (header_is_garbled(header, "BSCALE") || header_is_garbled(header, "BZERO"))
        return error_set(err, "the header is damaged: BSCALE or BZERO is not a number");
    image->scale = header_number(header, "BSCALE", 1);
    image->zero = header_number(header, "BZERO", 0);
    if (image->scale == 0) {
        image->scale = 1;
        cube_note(image->cube, "BSCALE is 0, and is taken as 1.");
    }
    read_blank(image);
    /* cfitsio gives wrong numbers for these, and no error. */
    if (image->hdu.is_tiled && image->hdu.bitpix == 64)
        return error_set(err,
                         "compressed tiles of 64-bit integers cannot be read; save it plain, or gzip the whole file");
    if (image->hdu.is_tiled) {
        image->idle_guards = g_async_queue_new_full(fits_guard_close);
        float first;
        return fits_tiles_check(image, progress, err) &&
               fits_tiles_read(image, &(struct fits_box){.size = {1, 1, 1, 1, 1, 1, 1, 1, 1}}, &first, err);
    }
    return (image->hdu.bitpix != -64 && image->scale == 1) || image->cube->read_ids || fit_into_floats(image, err);
}

static bool read_box(const struct fits_image *image, const struct fits_box *box, bool as_ids, void *voxels,
                     struct error *err)
{
    bool ok = as_ids ? (image->hdu.is_tiled ? fits_tiles_read_ids : fits_plain_read_ids)(image, box, voxels, err)
                     : (image->hdu.is_tiled ? fits_tiles_read : fits_plain_read)(image, box, voxels, err);
    return ok || error_prefix(err, "%s", image->path);
}

static void reorder(const struct fits_axes *axes, const struct region *region, bool as_ids, const void *stored,
                    void *voxels)
{
    size_t step[3] = {1, 1, 1};
    for (int axis = 0; axis < 3; axis++)
        for (int other = 0; other < 3; other++)
            if (axes->of[other] < axes->of[axis])
                step[axis] *= (size_t)region->size[other];
    for (size_t z = 0, to = 0; z < (size_t)region->size[2]; z++) {
        for (size_t y = 0; y < (size_t)region->size[1]; y++) {
            for (size_t x = 0, from = y * step[1] + z * step[2]; x < (size_t)region->size[0]; x++, from += step[0]) {
                if (as_ids)
                    ((int64_t *)voxels)[to++] = ((const int64_t *)stored)[from];
                else
                    ((float *)voxels)[to++] = ((const float *)stored)[from];
            }
        }
    }
}

static bool read_region(const struct fits_image *image, const struct region *region, bool as_ids, void *voxels,
                        struct error *err)
{
    const int *of = image->axes.of;
    struct fits_box box = {0};
    for (int axis = 0; axis < image->hdu.axis_count; axis++) {
        box.start[axis] = image->axes.plane[axis];
        box.size[axis] = 1;
    }
    for (int axis = 0; axis < 3; axis++) {
        box.start[of[axis]] = region->start[axis];
        box.size[of[axis]] = region->size[axis];
    }
    if (of[0] < of[1] && of[1] < of[2])
        return read_box(image, &box, as_ids, voxels, err);
    g_autofree void *stored = g_try_malloc_n(region_voxels(region), as_ids ? sizeof(int64_t) : sizeof(float));
    if (!stored)
        return error_set(err, "%s: not enough memory to reorder its axes", image->path);
    if (!read_box(image, &box, as_ids, stored, err))
        return false;
    reorder(&image->axes, region, as_ids, stored, voxels);
    return true;
}

bool fits_image_read(void *context, const struct region *region, float *voxels, struct error *err)
{
    return read_region(context, region, false, voxels, err);
}

bool fits_image_read_ids(void *context, const struct region *region, int64_t *ids, struct error *err)
{
    return read_region(context, region, true, ids, err);
}

void fits_image_clear(struct fits_image *image)
{
    if (image->idle_guards)
        g_async_queue_unref(image->idle_guards);
    fits_hdu_clear(&image->hdu);
    fits_file_close(&image->file);
    g_free(image->path);
}

void fits_image_close(void *context)
{
    fits_image_clear(context);
    g_free(context);
}

/* The voxels of an open FITS image. */
#pragma once

#include "cube/fits/choose.h"
#include "cube/fits/guard.h"

#include <float.h>
#include <math.h>

struct fits_image {
    struct fits_file file;
    struct fits_hdu hdu;
    struct fits_axes axes;
    char *path;
    double scale, zero; /* from stored numbers to the cube's unit */
    bool has_blank;
    int64_t blank;
    GAsyncQueue *idle_guards; /* for tiles: one for each thread that has read at once */
    struct cube *cube;        /* which owns the image */
};

/* A box in the file's own axes, to be read with the first of them fastest. */
struct fits_box {
    int64_t start[FITS_MAX_AXES], size[FITS_MAX_AXES];
};

/* Reads the scaling and blanking keywords, and notes them on the cube. */
bool fits_image_prepare(struct fits_image *image, struct progress *progress, struct error *err);
/* As struct cube_reader has them. */
bool fits_image_read(void *context, const struct region *region, float *voxels, struct error *err);
bool fits_image_read_ids(void *context, const struct region *region, int64_t *ids, struct error *err);
void fits_image_close(void *context);
/* Frees what the image holds, but not the image. */
void fits_image_clear(struct fits_image *image);

/* Replaces a large file whose planes are slow to read with a working copy. */
bool fits_image_stage(struct fits_image *image, struct progress *progress, struct error *err);

/* Scales a stored number. What a float cannot hold becomes blank. */
static inline float fits_image_value(const struct fits_image *image, double stored)
{
    double value = stored * image->scale + image->zero;
    if (fabs(value) <= FLT_MAX)
        return (float)value;
    if (isfinite(value))
        image->cube->met_overflow = true;
    return NAN;
}

/* A stored integer as a mask's id. Doubles would round those beyond 2^53. */
static inline int64_t fits_image_id(const struct fits_image *image, int64_t stored)
{
    if (image->has_blank && stored == image->blank)
        return 0;
    if (image->scale == 1 && image->zero == 0)
        return MAX(stored, 0);
    if (image->scale == 1 && image->zero == 0x1p63) /* how FITS holds unsigned numbers */
        return stored < 0 ? stored - INT64_MIN : CUBE_ID_TOO_LARGE;
    return cube_id_of((double)stored * image->scale + image->zero);
}

bool fits_plain_read_ids(const struct fits_image *image, const struct fits_box *box, int64_t *ids, struct error *err);
bool fits_plain_read(const struct fits_image *image, const struct fits_box *box, float *voxels, struct error *err);
/* Puts floats into the file's byte order. */
void fits_floats_encode(float *values, size_t count);
/* Up to `*count` stored numbers from all over the image; `*count` becomes the number read. */
bool fits_plain_sample(const struct fits_image *image, double *stored, size_t *count, struct error *err);

/* The length of a tile along one of the file's axes. */
double fits_tiles_side(const struct fits_hdu *hdu, int axis);
/* As fits_guard_run, from any thread. */
GBytes *fits_tiles_run(const struct fits_image *image, fits_task *task, const void *request, size_t request_bytes,
                       struct error *err);
bool fits_tiles_check(const struct fits_image *image, struct progress *progress, struct error *err);
bool fits_tiles_read(const struct fits_image *image, const struct fits_box *box, float *voxels, struct error *err);
bool fits_tiles_read_ids(const struct fits_image *image, const struct fits_box *box, int64_t *ids, struct error *err);

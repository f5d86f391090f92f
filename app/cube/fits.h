/* Cubes from FITS files. */
#pragma once

#include "base/job.h"
#include "cube/cube.h"

/* Zero means the default. */
struct fits_desc {
    const char *path;   /* only ever a file name */
    const char *hdu;    /* a 0-based number or an EXTNAME; by default, or "auto", the science cube */
    const char *stokes; /* a name such as "Q", or a 0-based plane; by default, or "auto", Stokes I */
    struct progress *progress;
};

/* The caller owns the result; on failure it is NULL and err names the file and the cause. */
struct cube *fits_open_cube(const struct fits_desc *desc, struct error *err);

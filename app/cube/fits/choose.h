/* Which HDU, which axes and which plane of the others make the cube. */
#pragma once

#include "cube/cube.h"
#include "cube/fits/file.h"

struct fits_axes {
    int of[3];                    /* the file's axes, 0-based, that are x, y and z */
    int64_t plane[FITS_MAX_AXES]; /* the index taken along each of the other axes */
};

/* Fails unless the HDU holds a cube. */
bool fits_choose_axes(const struct fits_hdu *hdu, struct fits_axes *axes, struct error *err);

/* Sets axes->plane, and notes the choice on the cube. `stokes` is as in struct fits_desc. */
bool fits_choose_planes(const struct fits_hdu *hdu, const char *stokes, struct fits_axes *axes, struct cube *cube,
                        struct error *err);

/* `wanted` is as in struct fits_desc. The header inherits what the primary says about the whole observation. */
bool fits_choose_hdu(struct fits_file *file, const char *wanted, struct fits_hdu *chosen, struct error *err);

static inline bool fits_is_automatic(const char *choice)
{
    return !choice || !*choice || g_str_equal(choice, "auto");
}

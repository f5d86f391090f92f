/* Cubes from FITS files. */
#pragma once

#include "base/job.h"
#include "cube/labels.h"

/* Zero means the default. */
struct fits_desc {
    const char *path;   /* only ever a file name */
    const char *hdu;    /* a 0-based number or an EXTNAME; by default, or "auto", the science cube */
    const char *stokes; /* a name such as "Q", or a 0-based plane; by default, or "auto", Stokes I */
    struct progress *progress;
    bool is_mask; /* the cube gets read_ids */
};

/* The caller owns the result; on failure it is NULL and err names the file and the cause. */
struct cube *fits_open_cube(const struct fits_desc *desc, struct error *err);

/* A cube from a header and voxels (x fastest, blanks NaN). It takes over the g_malloc'd voxels, even on failure.
 * Cards are 80 columns each, or end at a newline; BITPIX and NAXISn are not needed. VITMODEL = T marks a model. */
struct cube *fits_cube_from_memory(const char *header_cards, const int shape[3], float *voxels, struct error *err);

/* Writes any cube as 32-bit floats with its coordinates, atomically and in bounded memory. */
bool fits_write_cube(const struct cube *cube, const char *path, struct progress *progress, struct error *err);

struct fits_part {
    const struct cube *cube;
    struct region region;        /* inside the cube; empty for all of it */
    const struct labels *labels; /* on the cube's grid: ids to write in place of its voxels; may be NULL */
    const char *history;         /* how it was made; may be NULL */
    struct progress *progress;
};

/* The same for a region, whose voxels keep their places on the sky and in the spectrum.
 * Ids are written as 32-bit integers, or 64-bit where one needs that. */
bool fits_write_part(const struct fits_part *part, const char *path, struct error *err);

/* A map that has the cube's sky pixels. */
struct fits_map {
    const float *pixels;
    const char *unit;
    const char *history; /* how it was made */
};

/* Writes the map atomically, with the cube's sky coordinates and beam. */
bool fits_write_map(const struct cube *cube, const struct fits_map *map, const char *path, struct error *err);

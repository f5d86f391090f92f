/* A data cube: what is known about it, and a way to read any part. Its voxels need not be in memory.
 * Axes are (x, y, z) = (longitude, latitude, spectral), 0-based, wherever those stand in the file. */
#pragma once

#include "base/error.h"
#include "cube/region.h"

#include <float.h>
#include <glib.h>
#include <stdint.h>

struct cube;
struct world;

struct cube_reader {
    /* As cube_read. */
    bool (*read)(void *context, const struct region *region, float *voxels, struct error *err);
    void (*close)(void *context);
    void *context;
};

/* What read_ids gives for a value above 0 that cannot be an id. */
enum cube_odd_id { CUBE_ID_NOT_WHOLE = -1, CUBE_ID_TOO_LARGE = -2 };

static inline int64_t cube_id_of(double value)
{
    if (!(value > 0 && value <= DBL_MAX))
        return 0;
    return value < 0x1p63 && (double)(int64_t)value == value ? (int64_t)value : CUBE_ID_NOT_WHOLE;
}

struct cube {
    int shape[3];
    int hdu;                /* 0-based; -1 where the cube is not from a file */
    char unit[72];          /* of the voxels; empty if unknown */
    char object[72];        /* empty if unknown */
    bool is_model;          /* generated, not observed */
    bool nature_is_guessed; /* is_model is set only because the header hints at it */
    bool depth_reversed;    /* velocity or wavelength falls as z grows */
    double pixel_aspect;    /* a sky pixel's height over its width */
    struct world *world;    /* coordinates (cube/world.h); the cube owns it */
    GPtrArray *notes;       /* each repair or assumption, as a sentence */
    struct cube_reader reader;
    /* The reader's voxels as a mask's ids, with all their digits; 0 for the rest. NULL where floats are all there is.
     */
    bool (*read_ids)(void *context, const struct region *region, int64_t *ids, struct error *err);
    int read_margin[3]; /* how far around a region the reader has to look, where it smooths */
    /* Set by a read that had to blank a value too large for a float. */
    _Atomic bool met_overflow;
};

/* A cube with no coordinates and no notes, which takes over the reader. It starts with one reference. */
struct cube *cube_create(const int shape[3], struct cube_reader reader);
struct cube *cube_ref(struct cube *cube);
void cube_unref(struct cube *cube); /* Accepts NULL. */

void cube_note(struct cube *cube, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Fills `voxels` with a region that lies inside the cube: values in `unit`, x fastest, blanks NaN, never infinite.
 * Any number of threads may read at once. */
bool cube_read(const struct cube *cube, const struct region *region, float *voxels, struct error *err);

static inline struct region cube_region(const struct cube *cube)
{
    return (struct region){.size = {cube->shape[0], cube->shape[1], cube->shape[2]}};
}

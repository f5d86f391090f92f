/* What a world is made of. The sky and the spectrum are read apart, so that a fault in one does not cost the other. */
#pragma once

#include "cube/cube.h"
#include "cube/fits/header.h"
#include "cube/world.h"
#include "cube/world/sky.h"
#include "cube/world/spectrum.h"

/* An axis that is not celestial, such as an offset in an instrument's field. It is kept only to be written again. */
struct plain_axis {
    char type[72], unit[72];
    double pixel, value, step; /* CRPIX, CRVAL and CDELT; the step is 0 if there is no such axis */
};

struct world {
    struct sky *sky;            /* NULL if unknown */
    struct spectrum *spectrum;  /* NULL if unknown */
    struct plain_axis plain[2]; /* in place of a sky */
    double beam_deg[3];         /* NaN if unknown */
};

struct fits_file;

struct world_source {
    const struct header *header;
    const int *axes;        /* the header's axes, 0-based, that are x, y and z */
    struct fits_file *file; /* for tables; may be NULL */
};

/* Sets the cube's world, depth_reversed and pixel_aspect, and notes each repair and whatever is unusable. */
void world_read(struct cube *cube, const struct world_source *source);

/* The same sky and beam with another spectrum, which it takes over. */
struct world *world_with_spectrum(const struct world *world, struct spectrum *spectrum);

/* The labels are hdu, unit, object and is_model. */
void cube_copy_labels(struct cube *cube, const struct cube *like);
/* A cube on the grid of `like` that shares its coordinates and labels, but not its notes. */
struct cube *cube_create_like(const struct cube *like, struct cube_reader reader);

/* The change of an axis's value per pixel along that axis, from CD, or CDELT and PC. */
double world_axis_step(const struct header *header, int axis, double fallback);
/* Fails if a keyword that places the axis is there but is not a number. */
bool world_axis_check(const struct header *header, int axis, struct error *err);

static inline const struct sky *sky_of(const struct world *world)
{
    return world ? world->sky : NULL;
}

static inline const struct spectrum *spectrum_of(const struct world *world)
{
    return world ? world->spectrum : NULL;
}

/* One emission line cut from a cube that holds several. */
#pragma once

#include "cube/cube.h"

/* Text with a unit of wavelength or frequency, in the medium (air or vacuum) of the cube's own axis. */
struct line_desc {
    const char *range;     /* as observed: "6600..6630 Angstrom" */
    const char *rest;      /* where velocity is zero: "656.28 nm". NULL or empty means the centre of the range. */
    const char *continuum; /* line-free ranges: "6500..6560, 6680..6740 Angstrom". NULL or empty subtracts nothing. */
};

/* The channels in the range, less each sky pixel's continuum: a constant from one range, a straight line from more.
 * The result holds a reference to `cube`; on failure it is NULL. */
struct cube *cube_line(struct cube *cube, const struct line_desc *desc, struct error *err);

/* What one source measures, from the cube's own voxels inside its mask. Blanks count for nothing.
 * Measures never change, so any thread may read them. */
#pragma once

#include "base/job.h"
#include "cube/labels.h"
#include "cube/moment.h"

#include <jansson.h>

enum { MEASURES_MAP_SIDE = 96, MEASURES_ORDERS = 3 };

struct measures_desc {
    const struct cube *cube;
    const struct labels *labels; /* on the cube's grid; NULL measures every voxel in `bounds` */
    int64_t id;
    struct region bounds; /* around the source's voxels: inside the cube, and not empty */
    struct progress *progress;
};

/* The source summed over the sky, in its own channels and some either side. */
struct measured_spectrum {
    int first, count; /* channels */
    double *spectral; /* as world_depth gives it */
    double *values;   /* over every sky pixel that the source covers in any channel, so with noise; NaN if all blank */
    double *inside;   /* over the source's own voxels; 0 in a channel that has none */
    char unit[MOMENT_UNIT_BYTES]; /* Jy where the beam is known, else the cube's */
};

/* Pixels are x fastest, from the corner of the bounds, and NaN where nothing counts. */
struct measured_map {
    float *values;
    double min, max; /* NaN if it is empty */
    char unit[MOMENT_UNIT_BYTES];
};

/* What cannot be measured is NaN. */
struct measures {
    struct region bounds;
    int64_t voxels; /* that are not blank */
    double peak;    /* the value furthest from 0 on the side of the flux, in the cube's unit */
    double flux;    /* the sum of values times channel widths, over the beam's area where that is known */
    char flux_unit[MOMENT_UNIT_BYTES]; /* "Jy km/s", or such as "K km/s pix" for a plain sum over pixels */

    /* Weighted by the voxels that have the sign of the flux, so that noise cannot throw it out of the source. */
    double centroid[3];
    double lon_lat[2], spectral; /* of the centroid; degrees, NaN without a sky */
    double w20, w50;             /* of `spectrum.inside`, between its outermost crossings of 20 and 50% of its peak */
    char spectral_unit[72];      /* of those three; empty for channels */
    struct measured_spectrum spectrum;

    /* A map's pixel is `map_bin` sky pixels square, which keeps its sides within MEASURES_MAP_SIDE.
     * Orders 1 and 2 are weighted as the centroid is. */
    int map_size[2], map_bin;
    struct measured_map maps[MEASURES_ORDERS];
};

/* Reads the cube, so it belongs on a worker. The caller owns the result; on failure it is NULL. */
struct measures *measures_take(const struct measures_desc *desc, struct error *err);
void measures_destroy(struct measures *measures); /* Accepts NULL. */

/* {"measured", "spectrum", "moments"}, as the reply to `card` has them. The caller owns the result. */
json_t *measures_json(const struct measures *measures);
json_t *measured_spectrum_json(const struct measured_spectrum *spectrum);

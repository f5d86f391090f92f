/* Where each voxel of one cube falls in another. Each step notes its assumptions on `result`. */
#pragma once

#include "cube/align.h"

struct placement {
    const struct cube *source, *onto;
    /* Sky: the source's pixel is affine[.][0] * x + affine[.][1] * y + affine[.][2], unless there is a table. */
    double affine[2][3];
    float (*table)[2];
    double *channels; /* the source's z for each z of `onto` */
};

bool placement_match_sky(struct placement *placement, struct cube *result, struct error *err);
bool placement_match_channels(struct placement *placement, enum align_method how, struct cube *result,
                              struct error *err);

/* Of a cube from cube_align. */
const struct placement *placement_of(const struct cube *aligned);

/* NaN where the pixel is off the sky. */
static inline void placement_pixel(const struct placement *placement, int x, int y, double position[2])
{
    size_t index = (size_t)y * (size_t)placement->onto->shape[0] + (size_t)x;
    for (int axis = 0; axis < 2; axis++) {
        const double *row = placement->affine[axis];
        position[axis] = placement->table ? placement->table[index][axis] : row[0] * x + row[1] * y + row[2];
    }
}

/* Whether the two skies differ by no more than a shift, which may be a fraction of a pixel. */
bool placement_sky_is_shifted(const struct placement *placement);

/* Rounds away what is only the imprecision of two headers, so that equal grids match exactly. */
double placement_snap(double position);

static inline bool placement_covers(double position, int length)
{
    return position >= -0.5 && position < length - 0.5;
}

/* One cube on the grid of another. */
#pragma once

#include "cube/cube.h"

enum align_method {
    /* For ratios: trilinear around blanks, by sky position and by velocity from each cube's own rest value.
     * Uncovered voxels are blank. */
    ALIGN_LINE,
    /* For masks: the nearest voxel, by world coordinates. Blank and uncovered voxels are 0. */
    ALIGN_MASK,
};

/* A cube with the shape and coordinates of `onto`, which resamples `source` as it is read and holds a reference to
 * it. Its notes say what was assumed. NULL if the two cannot be matched or do not overlap. */
struct cube *cube_align(struct cube *source, struct cube *onto, enum align_method how, struct error *err);

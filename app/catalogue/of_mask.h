/* Rows for the sources of a mask. The caller owns each result; on failure it is NULL. */
#pragma once

#include "catalogue/catalogue.h"
#include "cube/labels.h"

/* With SoFiA's columns id, x, y, z (the mean of the voxels), the bounds and n_pix. */
struct catalogue *catalogue_of_mask(const struct labels *labels, const struct cube *cube, struct error *err);

/* The catalogue with a row at its end for each source that edits have added: one that `edited` has, and neither
 * `original` (which may be NULL) nor the catalogue. With none, it is another reference to the same catalogue. */
struct catalogue *catalogue_with_edits(struct catalogue *catalogue, const struct labels *original,
                                       const struct labels *edited, const struct cube *cube, struct error *err);

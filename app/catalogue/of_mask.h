/* Rows for the sources of a mask. The caller owns each catalogue that is returned; on failure it is NULL. */
#pragma once

#include "catalogue/catalogue.h"
#include "cube/labels.h"

/* With SoFiA's columns id, x, y, z (the mean of the voxels), the bounds and n_pix. */
struct catalogue *catalogue_of_mask(const struct labels *labels, const struct cube *cube, struct error *err);

/* The catalogue with a row at its end for each source that edits have added: one that `edited` has, and neither
 * `original` (which may be NULL) nor the catalogue. With none, it is another reference to the same catalogue. */
struct catalogue *catalogue_with_edits(struct catalogue *catalogue, const struct labels *original,
                                       const struct labels *edited, struct error *err);

/* The mask's source that a row stands for, or NULL: the one with its id, unless that lies elsewhere, as in a cubelet's
 * mask. In a catalogue without ids it is the one at the row's position. */
const struct label_source *catalogue_source(const struct catalogue *catalogue, int row, const struct labels *labels);
/* What edits have done to the size of that source: "new", "edited", "removed", or NULL for nothing. */
const char *catalogue_change(const struct catalogue *catalogue, int row, const struct labels *original,
                             const struct labels *edited);

#pragma once

#include "console/widgets/thresholds.h"

/* The voxels' histogram in log counts, with the thresholds marked and each value's colour under it.
 * It records in `thresholds` where it was drawn. */
void histogram_draw(struct area area, const struct model *model, struct thresholds *thresholds);

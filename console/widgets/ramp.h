/* The renderer's `ramp`: which colours the look has. Both accept NULL for it. */
#pragma once

#include "console/terminal/area.h"

#include <jansson.h>

/* The colour of each of the histogram's columns. */
void ramp_draw_bins(struct area row, const json_t *ramp);
/* The colour map and what its ends stand for, against the right edge. */
void ramp_draw_legend(struct area row, const json_t *ramp);

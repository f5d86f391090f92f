/* What a header says about a cube, whether it comes from a file or from memory. */
#pragma once

#include "cube/world/parts.h"

enum { MAX_AXIS_LENGTH = 1 << 20 };

/* Sets the cube's labels and its world, and notes whatever is assumed. */
void fits_describe(struct cube *cube, const struct world_source *source);

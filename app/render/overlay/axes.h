/* Ticks, numerals and names, on one edge of the crop box for each axis. */
#pragma once

#include "render/overlay/layout.h"

/* Keeps clear of what the layout has already taken. */
void axes_draw(const struct layout *layout);

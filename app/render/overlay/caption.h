/* A show's caption: low and centred on a dark plate, a little nearer than the target. */
#pragma once

#include "render/overlay/layout.h"

/* In a window, it stays above `bottom` and takes the area that it uses. */
void caption_draw(const struct layout *layout, double bottom);

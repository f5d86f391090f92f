/* A show's caption: low and centred on a dark plate, a little nearer than the target. */
#pragma once

#include "render/overlay/layout.h"

/* In a window, it rises clear of what the layout has taken, and takes the area that it uses. */
void caption_draw(const struct layout *layout);

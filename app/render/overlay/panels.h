/* Title, legend, credit and caption: in the corners of a window, or standing beside the cube in a headset. */
#pragma once

#include "render/overlay/layout.h"

/* In a window, takes the areas that it uses. */
void panels_draw(const struct layout *layout);

/* Title, legend, credit and caption: in the corners of a window, or standing beside the cube in a headset. */
#pragma once

#include "render/overlay/layout.h"

/* In a window, takes the areas that it uses. */
void panels_draw(const struct layout *layout);
/* A standing panel beside the cube: to its left if `side` is -1. The sheet's origin is in the middle, at eye level. */
struct sheet panel_sheet(const struct layout *layout, double side, double width_ems);

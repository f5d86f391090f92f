/* What the colours mean: a colour bar, or the reference cube of color=position. */
#pragma once

#include "render/overlay/layout.h"

/* Draws on a sheet, between two sides and up from `bottom`. Returns the area that it used. */
struct area legend_draw(const struct layout *layout, const struct sheet *sheet, double left, double right,
                        double bottom);

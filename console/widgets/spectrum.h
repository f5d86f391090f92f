/* The spectrum through the cursor or of a source, as bars from zero, with velocity or wavelength growing to the right.
 */
#pragma once

#include "console/terminal/area.h"

#include <jansson.h>

/* `reading` is the answer to `reading` or to `card`. Returns the area of the bars. */
struct area spectrum_draw(struct area area, const json_t *reading);
/* The channel under a column of those bars, counted from the screen's left. */
int spectrum_channel_at(struct area bars, const json_t *reading, int x);
/* 1 if channels count to the right, else -1. */
int spectrum_direction(const json_t *reading);

/* A card's moment maps, side by side, each with its title above and its range below. */
#pragma once

#include "console/terminal/area.h"

#include <jansson.h>

/* How many rows they can use at this width. */
int moment_maps_rows(const json_t *card, int width);
void moment_maps_draw(struct area area, const json_t *card);

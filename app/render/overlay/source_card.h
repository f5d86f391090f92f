/* The card of the source in hand: at the left of a window, or standing to the left of the cube. */
#pragma once

#include "render/overlay/layout.h"

/* NULL unless the picture shows one. */
const struct card *source_card_shown(const struct layout *layout);
/* It takes its place among the panels. */
void source_card_draw(const struct layout *layout);

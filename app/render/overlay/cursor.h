/* The 3D cursor: its mark, the box that is being dragged out, and a card with its reading. */
#pragma once

#include "render/overlay/layout.h"

static const struct ink INK_CURSOR = {1, 0.42F, 0.85F, 1};

void cursor_draw(const struct layout *layout);
/* It takes its place among the panels. */
void cursor_draw_card(const struct layout *layout);

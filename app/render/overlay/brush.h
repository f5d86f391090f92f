/* The tip of a tool that edits the mask: at each hand in a headset, and otherwise at the cursor. */
#pragma once

#include "render/overlay/layout.h"

void brush_draw(const struct layout *layout);

/* Which region of a cube that is held as an overview deserves its full resolution. */
#pragma once

#include "cube/tiling.h"
#include "show/content.h"

/* The crop, if it fits the budget; else the gas just ahead of a viewer who is close enough to see the overview's
 * texels; else nothing. `current` is kept while it still serves. With no view, only the crop counts. */
struct region detail_choose(const struct content *content, const struct look *look, const struct view *view,
                            struct transform scene_to_room, const struct region *current);

/* Regions that each fit the budget and one brick, and together make up the crop. Offset them by its start. */
struct tiling detail_tiling(const struct content *content, const struct region *crop);

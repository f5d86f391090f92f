/* What surrounds every page. */
#pragma once

#include "console/pages/page.h"

/* The dataset, and the renderer's display and frame rate. */
void bars_draw_header(struct area row, const struct model *model);
/* How far a dataset has loaded, if one is loading. Returns the rest of the row. */
struct area bars_draw_loading(struct area row, const struct model *model);
/* The latest message, growing upward over `above` if it is long. */
void bars_draw_flash(struct area row, struct area above, const struct model *model);
/* As many of `hints` as fit beside `essential`, which may be NULL. */
void bars_draw_hints(struct area row, const struct hint *hints, const struct hint *essential);
/* In place of a page that needs the renderer. */
void bars_draw_absence(struct area area, const struct model *model);

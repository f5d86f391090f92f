/* The GO button, and beside it the cue that it will start. */
#pragma once

#include "console/keys.h"
#include "console/model.h"
#include "console/terminal/area.h"

enum { GO_BAR_ROWS = 3 };

/* With fewer rows than that, it makes do with one. */
void go_bar_draw(struct area area, const struct model *model, const struct repeat_guard *guard);

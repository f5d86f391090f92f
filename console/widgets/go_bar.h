/* The GO button, and beside it the cue that it will start and the state line. */
#pragma once

#include "console/keys.h"
#include "console/model.h"
#include "console/terminal/area.h"

enum { GO_BAR_ROWS = 3 };

/* It can make do with one row fewer. */
void go_bar_draw(struct area area, const struct model *model, const struct repeat_guard *guard);

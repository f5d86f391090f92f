/* One row, on every page, that says whether the audience is getting the show, and if not, which key mends that. */
#pragma once

#include "console/model.h"
#include "console/terminal/area.h"

/* Takes the bottom row of `area`, if there is anything to say. `with_cue` adds the current cue and the key for GO. */
void state_line_draw(struct area *area, const struct model *model, bool with_cue);

/* How verdicts are written, and how far a review has come. */
#pragma once

#include "console/terminal/area.h"

#include <jansson.h>

struct verdict_look {
    const char *word; /* in the protocol */
    const char *glyph, *badge;
    enum style style, badge_style;
};

/* Of a row of `sources`, or of a card. */
const struct verdict_look *verdict_look(const json_t *source);
/* Against the right edge: the count of each verdict in the status's `review`, which may be NULL, and how many
 * are `left`. Returns the rest of the row. */
struct area verdicts_draw_progress(struct area row, const json_t *review, int left);

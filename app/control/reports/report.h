/* The stage described for consoles and scripts (docs/protocol.md). The caller owns each result. */
#pragma once

#include "control/stage.h"

json_t *report_status(const struct stage *stage);
json_t *report_histogram(const struct stage *stage);
json_t *report_settings(const struct scene *scene);

/* These are in report_show.c: the reply to `show`, and `show` in the status, less the times that change every frame. */
json_t *report_show(const struct stage *stage);
json_t *report_show_state(const struct stage *stage);
void report_add_show(json_t *status, const struct stage *stage);
/* Adds the venue and the parallax. */
void report_add_venue(json_t *status, const struct stage *stage);

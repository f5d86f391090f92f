/* The stage described for consoles and scripts (docs/protocol.md). The caller owns each result. */
#pragma once

#include "control/stage.h"

json_t *report_status(const struct stage *stage);
json_t *report_histogram(const struct stage *stage);
json_t *report_settings(const struct scene *scene);

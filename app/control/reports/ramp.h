#pragma once

#include "render/subject.h"

#include <jansson.h>

/* The colours of a look, as the `ramp` event has them (docs/protocol.md), for the bins of its `histogram`.
 * The caller owns the result, which is null without a subject. */
json_t *ramp_json(const struct subject *subject, const json_t *histogram);

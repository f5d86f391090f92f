/* The command `record`: saves cues one at a time on a worker, and replies to each. */
#pragma once

#include "control/stage.h"

/* `title` may be NULL. */
bool recorder_add(struct stage *stage, uint64_t ticket, const char *title, struct error *err);
void recorder_advance(struct stage *stage, bool wait);

/* Answers `datasets` from a worker, since a folder can be slow to read. */
#pragma once

#include "control/stage.h"

/* `folder` NULL lists the bundled datasets and the stage's folders. */
bool browse_start(struct stage *stage, uint64_t ticket, const char *folder, struct error *err);
/* Replies for the listings that are ready; with `wait`, for all. */
void browse_finish(struct stage *stage, bool wait);

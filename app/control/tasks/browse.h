/* Answers `datasets` from a worker, since a folder can be slow to read. */
#pragma once

#include "control/stage.h"

/* `folder` NULL lists the bundled datasets and the stage's folders. */
bool browse_start(struct stage *stage, uint64_t ticket, const char *folder, struct error *err);
/* Replies for the listings that are ready; with `wait`, for all. */
void browse_finish(struct stage *stage, bool wait);
/* The bundled datasets and those in the folders. It is for a worker to call; the caller owns the result. */
json_t *browse_list(const GPtrArray *folders);

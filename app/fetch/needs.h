/* Which downloads a source needs. */
#pragma once

#include "show/dataset.h"

/* An empty list of datasets that each have a download. It owns them. */
GPtrArray *needs_create(void);
/* Adds a dataset and those that its settings name, or the same for each cue of a show. No download is added twice. */
bool needs_add(GPtrArray *needs, const char *source, struct error *err);
/* All the bundled datasets that have a download. The caller owns the result. */
GPtrArray *needs_of_bundled(void);

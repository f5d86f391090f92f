#pragma once

#include "base/error.h"

#include <stddef.h>

/* Memory for a cube's worth of voxels, which goes back to the system when released. NULL if there is not enough. */
void *memory_take_large(size_t bytes, struct error *err);
void memory_release_large(void *memory, size_t bytes); /* Accepts NULL. */

/* What this process holds in RAM, or NaN if the system does not say. */
double memory_resident_mb(void);

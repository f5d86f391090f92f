/* A model's seed and shape as typed, on the command line or in a dataset file. */
#pragma once

#include "base/error.h"

#include <stdint.h>

bool model_parse_seed(const char *text, uint64_t *seed, struct error *err);
/* "320x320x128" or "320,320,128". */
bool model_parse_shape(const char *text, int shape[3], struct error *err);

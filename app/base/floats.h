#pragma once

#include <stddef.h>

/* From the lowest up. None may be NaN. */
void floats_sort(float *values, size_t count);

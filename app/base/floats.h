#pragma once

#include <float.h>
#include <stddef.h>

/* From the lowest up. None may be NaN. */
void floats_sort(float *values, size_t count);

/* The nearest float that is not infinite. */
static inline float floats_narrow(double value)
{
    return (float)(value > FLT_MAX ? FLT_MAX : value < -FLT_MAX ? -FLT_MAX : value);
}

/* The operations that are more than one C operator. Values and bounds must agree on them to the last bit. */
#pragma once

#include "model/scenery/batch.h"

#include <math.h>

static inline float safe_quotient(float dividend, float divisor)
{
    return divisor == 0 ? 0 : dividend / divisor;
}

static inline float safe_root(float value)
{
    return sqrtf(greater(value, 0));
}

static inline float safe_power(float base, float exponent)
{
    return base > 0 ? powf(base, exponent) : 0;
}

static inline float eased(float value)
{
    float t = within(value, 0, 1);
    return t * t * (3 - 2 * t);
}

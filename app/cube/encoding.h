/* Voxels as half floats. Cubes hold values like 1e-20 or 1000 +- 1, so they are centred and scaled first. */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { HALF_ONE = 0x3c00, HALF_MAX = 0x7bff, HALF_BLANK = 0x7e00, HALF_SIGN = 0x8000 };

/* stored = (value - centre) * scale */
struct encoding {
    float centre, scale;
};

struct value_range {
    float min, max;
};

/* An encoding that stores centre + spread as about `stored_spread`. */
struct encoding encoding_fit(float centre, double spread, double stored_spread);

/* NaN becomes HALF_BLANK, and what is too large saturates. Widens `range` to hold the values that are not NaN. */
void encoding_pack(struct encoding encoding, const float *values, size_t count, uint16_t *halves,
                   struct value_range *range);

/* The stored number that a voxel of this value gets: a limit rounded like this keeps the voxels that equal it. */
float encoding_round(struct encoding encoding, double value);

static inline double encoding_store(struct encoding encoding, double value)
{
    return (value - encoding.centre) * encoding.scale;
}

static inline double encoding_value(struct encoding encoding, double stored)
{
    return stored / encoding.scale + encoding.centre;
}

float half_to_float(uint16_t half);

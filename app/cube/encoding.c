#include "cube/encoding.h"

#include <float.h>
#include <math.h>

union word {
    float number;
    int32_t bits;
};

enum {
    FLOAT_MAGNITUDE = 0x7fffffff,
    FLOAT_INFINITY = 0x7f800000,
    FLOAT_LARGEST_HALF = 0x477fe000,
    FLOAT_SMALLEST_NORMAL_HALF = 0x38800000,
    EXPONENT_BIAS_CHANGE = (127 - 15) << 23,
};

struct encoding encoding_fit(float centre, double spread, double stored_spread)
{
    /* A power of two adds no rounding of its own. */
    double exponent = spread > 0 ? floor(log2(stored_spread / spread)) : 0;
    return (struct encoding){centre, (float)exp2(fmax(-126, fmin(126, exponent)))};
}

/* Masks stand in for branches here and below, so that the compiler vectorises the loop. */
static inline int32_t choose(int32_t condition, int32_t yes, int32_t no)
{
    return (yes & -condition) | (no & (condition - 1));
}

/* Rounds to nearest, ties to even. */
static inline int32_t half_from_float(float number)
{
    int32_t bits = (union word){.number = number}.bits;
    int32_t magnitude = bits & FLOAT_MAGNITUDE;
    int32_t clamped = magnitude < FLOAT_LARGEST_HALF ? magnitude : FLOAT_LARGEST_HALF;
    int32_t normal = (clamped - EXPONENT_BIAS_CHANGE + 0xfff + ((clamped >> 13) & 1)) >> 13;
    /* Beside 0.5 a float's last bit is worth exactly a subnormal half's. */
    union word shifted = {.number = (union word){.bits = clamped}.number + 0.5f};
    int32_t subnormal = shifted.bits - (union word){.number = 0.5f}.bits;
    int32_t half = choose(clamped < FLOAT_SMALLEST_NORMAL_HALF, subnormal, normal) | ((bits >> 16) & HALF_SIGN);
    return choose(magnitude > FLOAT_INFINITY, HALF_BLANK, half);
}

/* Turns a float's bits into an integer of the same order, and back. */
static inline int32_t flip_negative(int32_t bits)
{
    return bits ^ ((bits >> 31) & FLOAT_MAGNITUDE);
}

#ifdef __x86_64__
__attribute__((target_clones("avx2", "default")))
#endif
static void
pack(struct encoding encoding, const float *values, size_t count, uint16_t *halves, int32_t keys[2])
{
    int32_t low = keys[0], high = keys[1];
    for (size_t i = 0; i < count; i++) {
        int32_t bits = (union word){.number = values[i]}.bits;
        int32_t is_blank = (bits & FLOAT_MAGNITUDE) > FLOAT_INFINITY;
        int32_t low_key = choose(is_blank, INT32_MAX, flip_negative(bits));
        int32_t high_key = choose(is_blank, INT32_MIN, flip_negative(bits));
        low = low_key < low ? low_key : low;
        high = high_key > high ? high_key : high;
        halves[i] = (uint16_t)half_from_float((values[i] - encoding.centre) * encoding.scale);
    }
    keys[0] = low;
    keys[1] = high;
}

void encoding_pack(struct encoding encoding, const float *values, size_t count, uint16_t *halves,
                   struct value_range *range)
{
    int32_t keys[2] = {flip_negative((union word){.number = range->min}.bits),
                       flip_negative((union word){.number = range->max}.bits)};
    pack(encoding, values, count, halves, keys);
    range->min = (union word){.bits = flip_negative(keys[0])}.number;
    range->max = (union word){.bits = flip_negative(keys[1])}.number;
}

float encoding_round(struct encoding encoding, double value)
{
    float single = (float)fmax(-FLT_MAX, fmin(FLT_MAX, value));
    float stored = (single - encoding.centre) * encoding.scale;
    return fabsf(stored) > half_to_float(HALF_MAX) ? copysignf(FLT_MAX, stored)
                                                   : half_to_float((uint16_t)half_from_float(stored));
}

float half_to_float(uint16_t half)
{
    int32_t magnitude = half & ~HALF_SIGN;
    if (magnitude > HALF_MAX)
        return NAN;
    float number = magnitude < 0x400 ? (float)magnitude * 0x1p-24f
                                     : (union word){.bits = (magnitude << 13) + EXPONENT_BIAS_CHANGE}.number;
    return half & HALF_SIGN ? -number : number;
}

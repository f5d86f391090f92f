/* Graphs are evaluated for a brick's worth of points at a time, in loops that the compiler vectorises. */
#pragma once

enum { BATCH = 736 }; /* SCENERY_BRICK_TEXELS, rounded up to whole vectors */

#ifdef __x86_64__
#define VECTORISED __attribute__((target_clones("avx512f", "avx2", "default")))
#else
#define VECTORISED
#endif

/* Every value that something takes in a region lies from low to high. */
struct interval {
    float low, high;
};

/* Unlike fminf and fmaxf, these are one instruction. Where `a` is NaN they give `b`. */
static inline float lesser(float a, float b)
{
    return a < b ? a : b;
}

static inline float greater(float a, float b)
{
    return a > b ? a : b;
}

/* NaN becomes `low`. */
static inline float within(float value, float low, float high)
{
    return lesser(greater(value, low), high);
}

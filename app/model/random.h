/* Random numbers as pure functions of a seed and a place, so that no result depends on the order of the work. */
#pragma once

#include "base/vector.h"

#include <stdint.h>

/* 64 random bits, which can seed further draws. This is the SplitMix64 generator's output number `index`. */
static inline uint64_t random_bits(uint64_t seed, uint64_t index)
{
    uint64_t bits = seed + (index + 1) * 0x9e3779b97f4a7c15U;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
}

/* At least 0 and below 1, also as a float. */
static inline double random_uniform(uint64_t seed, uint64_t index)
{
    return (double)(random_bits(seed, index) >> 40) * 0x1p-24;
}

/* The seed of one cell of an endless grid. */
uint64_t random_cell(uint64_t seed, int x, int y, int z);

/* A smooth field of mean 0 and deviation about 1, with features one unit across and `octaves - 1` finer scales. */
double random_field(uint64_t seed, vec3 at, int octaves);

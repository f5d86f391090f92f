/* model/random.h has noise too, but a point at a time in 64 bits, which is too slow for 100 million voxels. */
#include "model/scenery/noise.h"

#include <math.h>

#define INLINE static inline __attribute__((always_inline))

static const uint32_t STRIDE_X = 0x8da6b343U, STRIDE_Y = 0xd8163841U, STRIDE_Z = 0xcb1ab31fU;
static const float FARTHEST = 1e9f;

struct octave {
    float x[BATCH], y[BATCH], z[BATCH];
};

/* A point's cell of the lattice, and its place within it. */
struct cell {
    uint32_t key;
    float x, y, z;
};

INLINE struct cell find_cell(uint32_t seed, float x, float y, float z)
{
    float low_x = floorf(x), low_y = floorf(y), low_z = floorf(z);
    uint32_t key = seed + (uint32_t)(int32_t)low_x * STRIDE_X + (uint32_t)(int32_t)low_y * STRIDE_Y +
                   (uint32_t)(int32_t)low_z * STRIDE_Z;
    return (struct cell){key, x - low_x, y - low_y, z - low_z};
}

INLINE uint32_t scramble(uint32_t key)
{
    key = (key ^ key >> 15) * 0x2c1b3c6dU;
    return (key ^ key >> 13) * 0x297a2d39U;
}

/* Each third of the bits gives a number from -2^31 to 2^31. */
INLINE float third(uint32_t bits, int which)
{
    return (float)(int32_t)(bits << 10 * which);
}

INLINE float slope_height(uint32_t key, float x, float y, float z)
{
    uint32_t bits = scramble(key);
    return third(bits, 0) * x + third(bits, 1) * y + third(bits, 2) * z;
}

INLINE float ease(float from, float to, float t)
{
    return from + (to - from) * (t * t * t * (t * (6 * t - 15) + 10));
}

INLINE float along_x(uint32_t key, float x, float y, float z)
{
    return ease(slope_height(key, x, y, z), slope_height(key + STRIDE_X, x - 1, y, z), x);
}

INLINE float along_xy(uint32_t key, float x, float y, float z)
{
    return ease(along_x(key, x, y, z), along_x(key + STRIDE_Y, x, y - 1, z), y);
}

/* One value in a hundred is clamped, which makes the bounds three times tighter. */
VECTORISED static void gradient_noise(uint32_t seed, const struct octave *restrict at, float *restrict values)
{
    for (int i = 0; i < BATCH; i++) {
        struct cell cell = find_cell(seed, at->x[i], at->y[i], at->z[i]);
        float height = ease(along_xy(cell.key, cell.x, cell.y, cell.z),
                            along_xy(cell.key + STRIDE_Z, cell.x, cell.y, cell.z - 1), cell.z);
        values[i] = within(height * 0x1p-30f, -1, 1);
    }
}

/* Each cell holds one lump, which reaches no further than the next cell. */
VECTORISED static void billow_noise(uint32_t seed, const struct octave *restrict at, float *restrict values)
{
    uint32_t keys[BATCH];
    struct octave inside;
    for (int i = 0; i < BATCH; i++) {
        struct cell cell = find_cell(seed, at->x[i], at->y[i], at->z[i]);
        keys[i] = cell.key;
        inside.x[i] = cell.x - 0.5f;
        inside.y[i] = cell.y - 0.5f;
        inside.z[i] = cell.z - 0.5f;
        values[i] = 0;
    }
    for (int neighbour = 0; neighbour < 27; neighbour++) {
        int x = neighbour % 3 - 1, y = neighbour / 3 % 3 - 1, z = neighbour / 9 - 1;
        uint32_t offset = (uint32_t)x * STRIDE_X + (uint32_t)y * STRIDE_Y + (uint32_t)z * STRIDE_Z;
        for (int i = 0; i < BATCH; i++) {
            uint32_t bits = scramble(keys[i] + offset);
            float dx = third(bits, 0) * 0x1p-32f + (float)x - inside.x[i];
            float dy = third(bits, 1) * 0x1p-32f + (float)y - inside.y[i];
            float dz = third(bits, 2) * 0x1p-32f + (float)z - inside.z[i];
            values[i] = greater(values[i], 1 - (dx * dx + dy * dy + dz * dz));
        }
    }
}

/* Turning and shifting each octave hides the lattice. */
INLINE void turn(struct octave *at, int i, float x, float y, float z, float zoom)
{
    at->x[i] = within(zoom * (0.36f * x + 0.48f * y - 0.8f * z) + 0.31f, -FARTHEST, FARTHEST);
    at->y[i] = within(zoom * (0.6f * y - 0.8f * x) + 0.47f, -FARTHEST, FARTHEST);
    at->z[i] = within(zoom * (0.48f * x + 0.64f * y + 0.6f * z) + 0.37f, -FARTHEST, FARTHEST);
}

static float total_weight(const struct noise *noise, int first_octave)
{
    float total = 0, weight = 1;
    for (int octave = 0; octave < noise->octaves; octave++) {
        total += octave >= first_octave ? weight : 0;
        weight *= noise->gain;
    }
    return total;
}

struct interval noise_bound(const struct noise *noise)
{
    return (struct interval){noise->kind == NOISE_PLAIN ? -1 : 0, 1};
}

VECTORISED static void sum_octaves(const struct noise *noise, const float *restrict x, const float *restrict y,
                                   const float *restrict z, float *restrict values)
{
    static const float means[] = {[NOISE_PLAIN] = 0, [NOISE_TURBULENCE] = 0.31f, [NOISE_BILLOWS] = 0.7f};
    float weight = 1 / total_weight(noise, 0), lowest = noise_bound(noise).low;
    float unresolved = means[noise->kind] * weight * total_weight(noise, noise->resolved);
    float mirror = noise->kind == NOISE_TURBULENCE ? -1 : 1, sample[BATCH];
    struct octave at;
    for (int i = 0; i < BATCH; i++) {
        turn(&at, i, x[i], y[i], z[i], 1);
        values[i] = unresolved;
    }
    for (int octave = 0; octave < noise->resolved; octave++) {
        uint32_t seed = scramble(noise->seed + (uint32_t)octave * STRIDE_X);
        (noise->kind == NOISE_BILLOWS ? billow_noise : gradient_noise)(seed, &at, sample);
        for (int i = 0; i < BATCH; i++) {
            values[i] = within(values[i] + weight * greater(sample[i], mirror * sample[i]), lowest, 1);
            turn(&at, i, at.x[i], at.y[i], at.z[i], 2);
        }
        weight *= noise->gain;
    }
}

void noise_sample(const struct noise *noise, const float *const at[3], float *values)
{
    sum_octaves(noise, at[0], at[1], at[2], values);
}

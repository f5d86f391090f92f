#include "model/beam.h"

#include "model/random.h"

#include <glib.h>
#include <string.h>

enum { NORMAL_COUNT = 1 << 16, NORMALS_PER_DRAW = 4 };

struct beam {
    int width, height;
    int reach;      /* of the kernel from its centre, in pixels */
    float *weights; /* 2 * reach + 1 of them, summing to 1 */
    /* Drawing from a table is several times faster than a logarithm per voxel. Each noise voxel is a weighted sum of
     * dozens of draws, so its tails are Gaussian well beyond the table's own. */
    float *normals;
};

/* Box and Muller's transform of evenly spread radii and angles, which leaves no sampling error in the moments. */
void beam_prepare_noise(struct beam *beam)
{
    float *normals = beam->normals = g_new(float, NORMAL_COUNT);
    const double golden_angle = M_PI * (3 - sqrt(5));
    for (int i = 0; i < NORMAL_COUNT; i += NORMALS_PER_DRAW) {
        double radius = sqrt(-2 * log((i + NORMALS_PER_DRAW / 2.0) / NORMAL_COUNT));
        normals[i] = (float)(radius * cos(i * golden_angle));
        normals[i + 1] = (float)(radius * sin(i * golden_angle));
        normals[i + 2] = -normals[i];
        normals[i + 3] = -normals[i + 1];
    }
}

struct beam *beam_create(double fwhm_pixels, int width, int height)
{
    double sigma = fwhm_pixels / sqrt(8 * M_LN2);
    struct beam *beam = g_new0(struct beam, 1);
    beam->width = width;
    beam->height = height;
    beam->reach = (int)ceil(3 * sigma);
    beam->weights = g_new0(float, 2 * (size_t)beam->reach + 1);
    float sum = 0;
    for (int i = -beam->reach; i <= beam->reach; i++)
        sum += beam->weights[i + beam->reach] = (float)exp(-i * i / (2 * sigma * sigma));
    for (int i = 0; i <= 2 * beam->reach; i++)
        beam->weights[i] /= sum;
    return beam;
}

void beam_destroy(struct beam *beam)
{
    g_free(beam->normals);
    g_free(beam->weights);
    g_free(beam);
}

/* A padded plane has a margin of `reach` on every side. */
static int padded_width(const struct beam *beam)
{
    return beam->width + 2 * beam->reach;
}

static size_t padded_pixels(const struct beam *beam)
{
    return (size_t)padded_width(beam) * (size_t)(beam->height + 2 * beam->reach);
}

/* Adds the kernel's weighted sum of `from`, whose taps are `stride` apart, to `count` values. */
static void add_taps(const struct beam *beam, const float *restrict from, int stride, float gain, float *restrict to,
                     int count)
{
    for (int tap = 0; tap <= 2 * beam->reach; tap++, from += stride) {
        float weight = gain * beam->weights[tap];
        for (int i = 0; i < count; i++)
            to[i] += weight * from[i];
    }
}

static void add_convolved(const struct beam *beam, const float *padded, float gain, float *plane)
{
    int stride = padded_width(beam);
    float *row = g_new(float, (size_t)stride);
    for (int y = 0; y < beam->height; y++) {
        memset(row, 0, sizeof *row * (size_t)stride);
        add_taps(beam, padded + y * stride, stride, 1, row, stride);
        add_taps(beam, row, 1, gain, plane + y * beam->width, beam->width);
    }
    g_free(row);
}

void beam_smooth(const struct beam *beam, float *plane)
{
    size_t row_bytes = sizeof *plane * (size_t)beam->width;
    float *padded = g_new0(float, padded_pixels(beam));
    for (int y = 0; y < beam->height; y++)
        memcpy(padded + (y + beam->reach) * padded_width(beam) + beam->reach, plane + y * beam->width, row_bytes);
    memset(plane, 0, row_bytes * (size_t)beam->height);
    add_convolved(beam, padded, 1, plane);
    g_free(padded);
}

void beam_add_noise(const struct beam *beam, uint64_t seed, double deviation, float *plane)
{
    size_t draws = padded_pixels(beam) / NORMALS_PER_DRAW + 1;
    float *white = g_malloc_n(draws, NORMALS_PER_DRAW * sizeof(float));
    for (size_t draw = 0; draw < draws; draw++) {
        uint64_t bits = random_bits(seed, draw);
        for (size_t i = 0; i < NORMALS_PER_DRAW; i++, bits /= NORMAL_COUNT)
            white[draw * NORMALS_PER_DRAW + i] = beam->normals[bits % NORMAL_COUNT];
    }
    /* Each of the two passes multiplies the variance by the sum of the squared weights. */
    double smoothed_deviation = 0;
    for (int i = 0; i <= 2 * beam->reach; i++)
        smoothed_deviation += beam->weights[i] * beam->weights[i];
    add_convolved(beam, white, (float)(deviation / smoothed_deviation), plane);
    g_free(white);
}

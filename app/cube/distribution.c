#include "cube/distribution.h"

#include <glib.h>
#include <math.h>

/* Bins are in order of value, which half floats are not. */
static uint16_t half_of_bin(int bin)
{
    return (uint16_t)(bin & HALF_SIGN ? bin ^ HALF_SIGN : ~bin);
}

enum { FIRST_BIN = HALF_SIGN - 1 - HALF_MAX, LAST_BIN = HALF_SIGN + HALF_MAX };

static double value_of_bin(const struct distribution *distribution, int bin)
{
    double value = encoding_value(distribution->encoding, half_to_float(half_of_bin(bin)));
    return CLAMP(value, distribution->min, distribution->max);
}

static int bin_of_rank(const struct distribution *distribution, uint64_t rank)
{
    int low = FIRST_BIN, high = LAST_BIN;
    while (low < high) {
        int middle = (low + high) / 2;
        if (distribution->below[middle + 1] > rank)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

static double value_of_rank(const struct distribution *distribution, uint64_t rank)
{
    if (rank == 0 || rank + 1 >= distribution->count)
        return rank ? distribution->max : distribution->min;
    return value_of_bin(distribution, bin_of_rank(distribution, rank));
}

double distribution_quantile(const struct distribution *distribution, double fraction)
{
    if (!distribution->count)
        return 0;
    double rank = CLAMP(fraction, 0, 1) * (double)(distribution->count - 1);
    double lower = value_of_rank(distribution, (uint64_t)rank);
    return lower + (value_of_rank(distribution, (uint64_t)ceil(rank)) - lower) * (rank - floor(rank));
}

uint64_t distribution_count_below(const struct distribution *distribution, double value)
{
    float stored = encoding_round(distribution->encoding, value);
    int low = FIRST_BIN, high = LAST_BIN + 1;
    while (low < high) {
        int middle = (low + high) / 2;
        if (half_to_float(half_of_bin(middle)) < stored)
            low = middle + 1;
        else
            high = middle;
    }
    return distribution->below[low];
}

/* Grows a window outward from the median, nearest bin first, until it holds more than `rank` voxels. */
static double deviation_of_rank(const struct distribution *distribution, uint64_t rank)
{
    int high = bin_of_rank(distribution, distribution->count / 2), low = high;
    double deviation = 0;
    while (distribution->below[high] - distribution->below[low] <= rank) {
        double down = low > FIRST_BIN ? distribution->median - value_of_bin(distribution, low - 1) : INFINITY;
        double up = high <= LAST_BIN ? value_of_bin(distribution, high) - distribution->median : INFINITY;
        deviation = fabs(fmin(down, up));
        if (down < up)
            low--;
        else
            high++;
    }
    return deviation;
}

/* Noise reaches well below the median, and is not lost in the rounding of the signal. */
static bool looks_like_noise(const struct distribution *distribution)
{
    double signal = distribution_quantile(distribution, 0.9999) - distribution->median;
    return distribution->sigma > 1e-6 * signal && distribution->sigma > 0 &&
           distribution->median - distribution->min > 1.8 * distribution->sigma;
}

void distribution_finish(struct distribution *distribution, const uint64_t counts[DISTRIBUTION_BINS])
{
    for (int bin = 0; bin < DISTRIBUTION_BINS; bin++) {
        bool is_number = bin >= FIRST_BIN && bin <= LAST_BIN;
        distribution->below[bin + 1] = distribution->below[bin] + (is_number ? counts[half_of_bin(bin)] : 0);
    }
    distribution->count = distribution->below[DISTRIBUTION_BINS];
    distribution->blank_count = counts[HALF_BLANK];
    if (!distribution->count) {
        distribution->min = distribution->max = 0;
        return;
    }
    distribution->median = distribution_quantile(distribution, 0.5);
    double lower = deviation_of_rank(distribution, (distribution->count - 1) / 2);
    distribution->sigma = SIGMA_PER_MAD * (lower + deviation_of_rank(distribution, distribution->count / 2)) / 2;
    distribution->has_noise = looks_like_noise(distribution);
}

struct distribution *distribution_negate(const struct distribution *distribution)
{
    struct distribution *negated = g_memdup2(distribution, sizeof *distribution);
    negated->encoding.centre = -distribution->encoding.centre;
    negated->min = -distribution->max;
    negated->max = -distribution->min;
    negated->median = -distribution->median;
    for (int bin = 0; bin <= DISTRIBUTION_BINS; bin++)
        negated->below[bin] = distribution->count - distribution->below[DISTRIBUTION_BINS - bin];
    size_t length = (size_t)distribution->spectrum_count * (size_t)distribution->spectrum_length;
    negated->spectra = g_new(uint16_t, length);
    for (size_t i = 0; i < length; i++)
        negated->spectra[i] = distribution->spectra[i] ^ HALF_SIGN;
    return negated;
}

void distribution_destroy(struct distribution *distribution)
{
    if (distribution)
        g_free(distribution->spectra);
    g_free(distribution);
}

#include "cube/ranking.h"

#include "base/job.h"
#include "cube/pieces.h"

#include <math.h>

enum { BINS = 1 << 16, MAX_WANTED = 32 };

struct tally {
    float *voxels;
    uint64_t *coarse;
    uint64_t *fine[MAX_WANTED];
    float min, max;
    uint64_t peak; /* an index into the whole cube */
};

struct ranking {
    const struct cube *cube;
    struct pieces pieces;
    uint64_t below[BINS + 1];   /* how many voxels lie in lower bins, in order of value */
    uint64_t *fine_below[BINS]; /* the same within a bin, once it is refined */
    uint8_t slot[BINS];         /* by raw upper bits: 1 + the place in `wanted`, or 0 */
    int wanted[MAX_WANTED], wanted_count;
    struct tally tallies[PARALLEL_MAX_WORKERS];
};

/* The passes count raw bits. These two give the bits of the bin, and of the place in it, that is so many from the
 * bottom: negative floats run backwards. */
static uint32_t upper_bits(int bin)
{
    return (uint32_t)(bin < BINS / 2 ? BINS - 1 - bin : bin - BINS / 2);
}

static uint32_t lower_bits(int bin, int place)
{
    return (uint32_t)(bin < BINS / 2 ? BINS - 1 - place : place);
}

static float value_of(int bin, int place)
{
    uint32_t bits = upper_bits(bin) << 16 | lower_bits(bin, place);
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static uint32_t bits_of(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static bool read_piece(struct ranking *ranking, size_t item, struct tally *tally, struct region *region,
                       struct error *err)
{
    *region = pieces_region(&ranking->pieces, item);
    if (!tally->voxels)
        tally->voxels = g_new(float, pieces_voxels(&ranking->pieces));
    return cube_read(ranking->cube, region, tally->voxels, err);
}

static void offer_peak(struct tally *tally, float value, uint64_t index)
{
    if (value > tally->max || (value == tally->max && index < tally->peak)) {
        tally->max = value;
        tally->peak = index;
    }
}

static bool count_coarse(void *context, size_t item, int worker, struct error *err)
{
    struct ranking *ranking = context;
    struct tally *tally = &ranking->tallies[worker];
    struct region region;
    if (!read_piece(ranking, item, tally, &region, err))
        return false;
    uint64_t *counts = tally->coarse ? tally->coarse : (tally->coarse = g_new0(uint64_t, BINS));
    const float *voxels = tally->voxels;
    float min = tally->min, max = -INFINITY;
    size_t count = region_voxels(&region), peak = 0;
    for (size_t i = 0; i < count; i++) {
        counts[bits_of(voxels[i]) >> 16]++;
        if (__builtin_expect_with_probability(voxels[i] < min, true, 0))
            min = voxels[i];
        if (__builtin_expect_with_probability(voxels[i] > max, true, 0))
            max = voxels[peak = i];
    }
    tally->min = min;
    size_t width = (size_t)region.size[0], row = peak / width, rows = (size_t)region.size[1];
    size_t y = (size_t)region.start[1] + row % rows, z = (size_t)region.start[2] + row / rows;
    offer_peak(tally, max, (z * (size_t)ranking->cube->shape[1] + y) * width + peak % width);
    return true;
}

static void summarise(struct ranking *ranking, struct ranking_summary *summary)
{
    struct tally all = {.min = INFINITY, .max = -INFINITY};
    for (int worker = 0; worker < PARALLEL_MAX_WORKERS; worker++) {
        const struct tally *tally = &ranking->tallies[worker];
        all.min = MIN(all.min, tally->min);
        offer_peak(&all, tally->max, tally->peak);
        for (int bin = 0; tally->coarse && bin < BINS; bin++)
            if (isfinite(value_of(bin, 0)))
                ranking->below[bin + 1] += tally->coarse[upper_bits(bin)];
    }
    for (int bin = 0; bin < BINS; bin++)
        ranking->below[bin + 1] += ranking->below[bin];
    *summary = (struct ranking_summary){.count = ranking->below[BINS], .min = all.min, .max = all.max};
    for (int axis = 0; axis < 3; all.peak /= (uint64_t)ranking->cube->shape[axis++])
        summary->peak[axis] = (int)(all.peak % (uint64_t)ranking->cube->shape[axis]);
}

struct ranking *ranking_create(const struct cube *cube, struct ranking_summary *summary, struct error *err)
{
    struct ranking *ranking = g_new0(struct ranking, 1);
    ranking->cube = cube;
    ranking->pieces = pieces_plan(cube, cube_region(cube));
    for (int worker = 0; worker < PARALLEL_MAX_WORKERS; worker++)
        ranking->tallies[worker] = (struct tally){.min = INFINITY, .max = -INFINITY};
    if (!parallel_for(pieces_count(&ranking->pieces), count_coarse, ranking, NULL, err)) {
        ranking_destroy(ranking);
        return NULL;
    }
    summarise(ranking, summary);
    return ranking;
}

void ranking_destroy(struct ranking *ranking)
{
    for (int worker = 0; worker < PARALLEL_MAX_WORKERS; worker++) {
        g_free(ranking->tallies[worker].voxels);
        g_free(ranking->tallies[worker].coarse);
    }
    for (int bin = 0; bin < BINS; bin++)
        g_free(ranking->fine_below[bin]);
    g_free(ranking);
}

static int find_bin(const uint64_t below[BINS + 1], uint64_t rank)
{
    int low = 0, high = BINS;
    while (high - low > 1)
        *(below[(low + high) / 2] <= rank ? &low : &high) = (low + high) / 2;
    return low;
}

double ranking_estimate(const struct ranking *ranking, uint64_t rank)
{
    int bin = find_bin(ranking->below, rank);
    uint64_t within = rank - ranking->below[bin], count = ranking->below[bin + 1] - ranking->below[bin];
    const uint64_t *fine = ranking->fine_below[bin];
    return value_of(bin, fine ? find_bin(fine, within) : (int)(within * BINS / count));
}

static void want(struct ranking *ranking, int bin)
{
    if (ranking->fine_below[bin] || ranking->slot[upper_bits(bin)] || ranking->wanted_count == MAX_WANTED)
        return;
    ranking->wanted[ranking->wanted_count++] = bin;
    ranking->slot[upper_bits(bin)] = (uint8_t)ranking->wanted_count;
}

double ranking_ask(struct ranking *ranking, uint64_t rank)
{
    int bin = find_bin(ranking->below, rank);
    if (!ranking->fine_below[bin]) {
        /* Better estimates may move the question into a neighbour, which would cost a pass. */
        want(ranking, bin);
        if (ranking->below[bin] > 0)
            want(ranking, find_bin(ranking->below, ranking->below[bin] - 1));
        if (ranking->below[bin + 1] < ranking->below[BINS])
            want(ranking, find_bin(ranking->below, ranking->below[bin + 1]));
    }
    return ranking_estimate(ranking, rank);
}

bool ranking_is_settled(const struct ranking *ranking)
{
    return ranking->wanted_count == 0;
}

static bool count_fine(void *context, size_t item, int worker, struct error *err)
{
    struct ranking *ranking = context;
    struct tally *tally = &ranking->tallies[worker];
    struct region region;
    if (!read_piece(ranking, item, tally, &region, err))
        return false;
    for (int i = 0; i < ranking->wanted_count; i++)
        if (!tally->fine[i])
            tally->fine[i] = g_new0(uint64_t, BINS);
    const float *voxels = tally->voxels;
    for (size_t i = 0, count = region_voxels(&region); i < count; i++) {
        uint32_t bits = bits_of(voxels[i]);
        int slot = ranking->slot[bits >> 16];
        if (slot)
            tally->fine[slot - 1][bits % BINS]++;
    }
    return true;
}

bool ranking_refine(struct ranking *ranking, struct error *err)
{
    bool ok = parallel_for(pieces_count(&ranking->pieces), count_fine, ranking, NULL, err);
    for (int i = 0; i < ranking->wanted_count; i++) {
        int bin = ranking->wanted[i];
        uint64_t *below = ranking->fine_below[bin] = g_new0(uint64_t, BINS + 1);
        for (int worker = 0; worker < PARALLEL_MAX_WORKERS; worker++) {
            g_autofree uint64_t *counts = g_steal_pointer(&ranking->tallies[worker].fine[i]);
            for (int place = 0; counts && place < BINS; place++)
                below[place + 1] += counts[lower_bits(bin, place)];
        }
        for (int place = 0; place < BINS; place++)
            below[place + 1] += below[place];
        ranking->slot[upper_bits(bin)] = 0;
    }
    ranking->wanted_count = 0;
    return ok;
}

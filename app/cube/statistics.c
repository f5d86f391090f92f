#include "cube/statistics.h"

#include "cube/distribution.h"
#include "cube/ranking.h"

#include <math.h>

static double quantile(struct ranking *ranking, uint64_t count, double fraction)
{
    double position = fraction * (double)(count - 1);
    double low = ranking_ask(ranking, (uint64_t)position), high = ranking_ask(ranking, (uint64_t)ceil(position));
    return low + (position - floor(position)) * (high - low);
}

/* The distance from `centre` of the voxel that has `rank` others nearer. Together they fill a window of consecutive
 * ranks, the one whose ends balance best about the centre. */
static double deviation(struct ranking *ranking, uint64_t count, double centre, uint64_t rank)
{
    uint64_t low = 0, high = count - 1 - rank;
    while (low < high) {
        uint64_t first = low + (high - low) / 2;
        if (centre - ranking_estimate(ranking, first) > ranking_estimate(ranking, first + rank) - centre)
            low = first + 1;
        else
            high = first;
    }
    double best = INFINITY;
    for (uint64_t first = low - (low > 0); first <= low; first++)
        best = fmin(best, fmax(centre - ranking_ask(ranking, first), ranking_ask(ranking, first + rank) - centre));
    return best;
}

bool statistics_measure(const struct cube *cube, struct statistics *statistics, struct error *err)
{
    struct ranking_summary summary;
    struct ranking *ranking = ranking_create(cube, &summary, err);
    if (!ranking)
        return false;
    struct region whole = cube_region(cube);
    uint64_t count = summary.count;
    *statistics = (struct statistics){NAN, NAN, NAN, NAN, .blank_count = region_voxels(&whole) - count};
    memcpy(statistics->peak, summary.peak, sizeof summary.peak);
    bool ok = true;
    for (bool again = count > 0; again; again = !ranking_is_settled(ranking) && (ok = ranking_refine(ranking, err))) {
        double median = statistics->median = quantile(ranking, count, 0.5);
        double middle =
            deviation(ranking, count, median, (count - 1) / 2) + deviation(ranking, count, median, count / 2);
        statistics->sigma = SIGMA_PER_MAD * middle / 2;
        statistics->min = summary.min;
        statistics->max = summary.max;
    }
    ranking_destroy(ranking);
    return ok;
}

bool statistics_quantile(const struct cube *cube, double fraction, double *value, struct error *err)
{
    struct ranking_summary summary;
    struct ranking *ranking = ranking_create(cube, &summary, err);
    if (!ranking)
        return false;
    bool ok = true;
    *value = NAN;
    if (summary.count > 0) {
        quantile(ranking, summary.count, fraction);
        ok = ranking_refine(ranking, err);
        *value = quantile(ranking, summary.count, fraction);
    }
    ranking_destroy(ranking);
    return ok;
}

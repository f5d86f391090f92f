#include "cube/probe.h"

#include "base/floats.h"
#include <math.h>
#include <stdlib.h>

enum { PROBE_ROWS = 48, PROBE_ROW_LENGTH = 256, STRAY_VOXELS = 8 };

/* The golden ratio's multiples spread evenly and never fall in step with a cube's structure. */
static int scatter(int index, double multiplier, int count)
{
    return (int)(fmod(0.5 + index * multiplier, 1) * count);
}

bool probe_encoding(const struct cube *cube, const struct region *region, struct encoding *encoding, struct error *err)
{
    int length = MIN(region->size[0], PROBE_ROW_LENGTH);
    g_autofree float *values = g_new(float, (size_t)(PROBE_ROWS * length));
    size_t count = 0;
    for (int i = 0; i < PROBE_ROWS; i++) {
        struct region row = {{region->start[0] + scatter(i, M_SQRT2, region->size[0] - length + 1),
                              region->start[1] + scatter(i, 0.6180339887, region->size[1]),
                              region->start[2] + (int)((i + 0.5) / PROBE_ROWS * region->size[2])},
                             {length, 1, 1}};
        float *read = values + count;
        if (!cube_read(cube, &row, read, err))
            return false;
        for (int x = 0; x < length; x++)
            if (!isnan(read[x]))
                values[count++] = read[x];
    }
    *encoding = (struct encoding){0, 1};
    if (count) {
        floats_sort(values, count);
        size_t stray = count / 500;
        float centre = values[count / 2];
        double spread = fmax((double)values[count - 1 - stray] - centre, (double)centre - values[stray]);
        *encoding = encoding_fit(centre, spread, 8);
    }
    return true;
}

bool probe_revise(const struct distribution *measured, struct encoding *encoding)
{
    double extent = fmax(measured->max - encoding->centre, encoding->centre - measured->min);
    double stored_extent = extent * encoding->scale, largest = half_to_float(HALF_MAX);
    double stored_sigma = measured->sigma * encoding->scale;
    bool off_centre = fabs(encoding_store(*encoding, measured->median)) > 4 * stored_sigma + 1e-6 * stored_extent;
    if (extent == 0 || (stored_extent >= 1 && stored_extent <= largest && !off_centre))
        return false;

    /* A few absurd voxels may saturate: making room for them would round the noise away. */
    double stray = fmax(STRAY_VOXELS / (double)measured->count, 1e-6);
    double body = fmax(fabs(encoding_store(*encoding, distribution_quantile(measured, stray))),
                       fabs(encoding_store(*encoding, distribution_quantile(measured, 1 - stray))));
    if (stored_sigma > 0 && stored_extent > 1e9 * stored_sigma && body < largest / 2 && !off_centre)
        return false;

    float centre = (float)measured->median;
    *encoding = encoding_fit(centre, fmax(measured->max - centre, centre - measured->min), largest / 2);
    return true;
}

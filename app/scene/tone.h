/* A look's levels worked out for a cube, with every `auto` decided. */
#pragma once

#include "scene/scene.h"

enum { SIGMA_BANDS = 7 };
/* Where each band of the sigma colouring but the first begins, in sigmas above the median. */
extern const double sigma_band_edges[SIGMA_BANDS - 1];

/* Values are in the cube's unit, after `signal` has been applied. */
struct tone {
    double min, max;     /* the thresholds; infinite for none */
    double black, white; /* brightness runs from 0 to 1 between these; with a ratio they are ratios */
    double opacity;
    double second_min; /* the second cube's threshold */
    double median, grain;
};

/* Distributions after `signal` has been applied. */
struct tone_data {
    const struct distribution *raw, *smoothed;
    const struct distribution *second; /* smoothed; NULL unless a ratio is shown */
    const struct distribution *focus;  /* smoothed, of a crop that automatic white and opacity suit; may be NULL */
};

struct tone tone_resolve(const struct look *look, const struct tone_data *data);

/* False for NaN. */
static inline bool tone_keeps(const struct tone *tone, double value)
{
    return value >= tone->min && value <= tone->max;
}

/* From 0 to 1, as shaders/color.glsl has it. */
double tone_brightness(const struct tone *tone, enum stretch stretch, double value);

/* A lower threshold in the cube's unit, minus infinity for none. Auto is where signal starts to stand out. */
double tone_lower_threshold(struct level level, const struct distribution *distribution);
/* An upper threshold in the cube's unit, infinity for none. */
double tone_upper_threshold(struct level level, const struct distribution *distribution);

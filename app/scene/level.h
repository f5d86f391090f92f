/* A level: a data value, written in the cube's unit, in multiples of its noise or as a percentile. */
#pragma once

#include "cube/distribution.h"

/* The first two are in the order of the words that name them. */
enum level_kind { LEVEL_NONE, LEVEL_AUTO, LEVEL_DATA, LEVEL_SIGMA, LEVEL_PERCENT };

struct level {
    enum level_kind kind;
    double amount;
};

/* Reads "0.0017", "3sigma" or "99.5%". */
bool level_parse(const char *text, struct level *level);

/* In the cube's unit; NaN for none and auto. */
double level_value(struct level level, const struct distribution *distribution);

/* The width that sets the scale of histograms and steps: sigma, or a small part of the range if there is no noise. */
double level_grain(const struct distribution *distribution);

/* The level that is `steps` rungs above `value`, on a ladder of round numbers that is finest near the median. */
struct level level_step(double value, int steps, const struct distribution *distribution);

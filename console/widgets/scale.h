/* The histogram's horizontal axis, on which the renderer's unequal bins are equally wide. A position is in columns:
 * 0 is the left edge of the first and `columns` the right edge of the last. */
#pragma once

#include "base/text.h"

struct scale {
    const json_t *histogram;
    int bins, columns;
    double median, sigma; /* sigma is NaN where the cube has no usable one */
};

/* False if there is nothing to draw, or no room. */
bool scale_init(struct scale *scale, const json_t *histogram, int columns);

double scale_value(const struct scale *scale, double position);
/* The column that holds `value`, or the nearest one. */
int scale_column(const struct scale *scale, double value);
/* Voxels per bin. */
double scale_count(const struct scale *scale, int column);
double scale_in_sigma(const struct scale *scale, double value);

/* The roundest number in a column, in sigma or in data units. */
double scale_round_number(const struct scale *scale, int column, bool in_sigma);
/* With just enough digits to tell it from its neighbours, even on data such as 1000 +- 1. */
struct number_text scale_label(const struct scale *scale, double value);

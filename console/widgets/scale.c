#include "console/widgets/scale.h"

#include "console/connection.h"

#include <glib.h>
#include <math.h>

static double entry(const struct scale *scale, const char *key, int index)
{
    return json_number_value(json_array_get(json_object_get(scale->histogram, key), (size_t)index));
}

bool scale_init(struct scale *scale, const json_t *histogram, int columns)
{
    double sigma = value_number(histogram, "sigma");
    *scale = (struct scale){.histogram = histogram,
                            .bins = (int)json_array_size(json_object_get(histogram, "counts")),
                            .columns = columns,
                            .median = value_number(histogram, "median"),
                            .sigma = sigma > 0 ? sigma : NAN};
    return scale->bins > 0 && columns > 1 && entry(scale, "edges", scale->bins) > entry(scale, "edges", 0);
}

double scale_value(const struct scale *scale, double position)
{
    double place = position * scale->bins / scale->columns;
    int bin = CLAMP((int)place, 0, scale->bins - 1);
    double low = entry(scale, "edges", bin);
    return low + (place - bin) * (entry(scale, "edges", bin + 1) - low);
}

int scale_column(const struct scale *scale, double value)
{
    int column = 0;
    while (column < scale->columns - 1 && value >= scale_value(scale, column + 1))
        column++;
    return column;
}

double scale_count(const struct scale *scale, int column)
{
    double span = (double)scale->bins / scale->columns, from = column * span, to = from + span, sum = 0;
    for (int bin = (int)from; bin < to - 1e-9; bin++)
        sum += entry(scale, "counts", bin) * (fmin(to, bin + 1) - fmax(from, bin));
    return sum / span;
}

double scale_in_sigma(const struct scale *scale, double value)
{
    return (value - scale->median) / scale->sigma;
}

/* Through text, so that the result is the double nearest to a short decimal. Adding zero turns -0 into 0. */
static double round_to_power(double value, int power)
{
    char text[64];
    g_snprintf(text, sizeof text, "%.0fe%d", round(value / pow(10, power)), power);
    return g_ascii_strtod(text, NULL) + 0.0;
}

/* The power of ten that is a step no wider than `width`. */
static int power_within(double width)
{
    return (int)fmin(fmax(floor(log10(width)), -300), 300);
}

double scale_round_number(const struct scale *scale, int column, bool in_sigma)
{
    /* Clear of the column's edges, so that rounding in the renderer cannot tip it into the next. */
    double low = scale_value(scale, column + 0.02), high = scale_value(scale, column + 0.98);
    if (in_sigma) {
        low = scale_in_sigma(scale, low);
        high = scale_in_sigma(scale, high);
    }
    int power = power_within(high - low);
    double coarse = round_to_power((low + high) / 2, power + 1);
    return coarse >= low && coarse <= high ? coarse : round_to_power((low + high) / 2, power);
}

struct number_text scale_label(const struct scale *scale, double value)
{
    int column = scale_column(scale, value);
    int power = power_within(scale_value(scale, column + 1) - scale_value(scale, column));
    int digits = power_within(fabs(value)) - power + 1;
    struct number_text label;
    g_snprintf(label.text, sizeof label.text, "%.*g", CLAMP(digits, 3, 12), value);
    return label;
}

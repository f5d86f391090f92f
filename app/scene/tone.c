#include "scene/tone.h"

#include "scene/look.h"

#include <stdlib.h>

const double sigma_band_edges[SIGMA_BANDS - 1] = {2, 3, 5, 10, 20, 50};

/* The given quantile of only those voxels that are at or above `floor`. */
static double quantile_above(const struct distribution *distribution, double floor, double fraction)
{
    double below = (double)distribution_count_below(distribution, floor) / fmax(1, (double)distribution->count);
    return distribution_quantile(distribution, below + (1 - below) * fraction);
}

static double automatic_threshold(const struct distribution *distribution)
{
    if (distribution->has_noise) {
        /* In a small cube of faint signal, 3 sigma could leave nothing to see. */
        double kept = fmin(0.05, 100 / (double)distribution->count);
        return fmin(distribution->median + 3 * distribution->sigma, distribution_quantile(distribution, 1 - kept));
    }
    /* With no noise to hide, only the empty background goes: the value that most voxels share, or else the lowest. */
    double range = distribution->max - distribution->median;
    double background = distribution->sigma < 1e-3 * range ? distribution->median : distribution->min;
    double top = quantile_above(distribution, background + 1e-3 * range, 0.99);
    return background + 0.02 * (top - background);
}

double tone_lower_threshold(struct level level, const struct distribution *distribution)
{
    if (level.kind == LEVEL_AUTO)
        return automatic_threshold(distribution);
    return level.kind == LEVEL_NONE ? -INFINITY : level_value(level, distribution);
}

double tone_upper_threshold(struct level level, const struct distribution *distribution)
{
    return level.kind == LEVEL_NONE ? INFINITY : level_value(level, distribution);
}

double tone_brightness(const struct tone *tone, enum stretch stretch, double value)
{
    double u = tone->white == tone->black ? 1 : (value - tone->black) / (tone->white - tone->black);
    return stretch_apply(stretch, CLAMP(u, 0, 1));
}

/* Where signal is sparse, most of the bright voxels are noise peaks, which should stay faint. */
static double least_white(const struct distribution *distribution)
{
    return distribution->has_noise ? fmin(distribution->max, distribution->median + 8 * distribution->sigma)
                                   : -INFINITY;
}

/* Lets the brightest few voxels saturate, so that they do not leave the rest in the dark. */
static double automatic_white(const struct distribution *distribution, double threshold)
{
    double white = quantile_above(distribution, fmax(threshold, automatic_threshold(distribution)), 0.99);
    return fmax(white, least_white(distribution));
}

/* The least sample above a threshold is only ever that threshold, so automatic levels for a minimum keep the faint
 * half. */
static bool seeks_dips(const struct look *look, const struct tone_data *data)
{
    return look->transfer == TRANSFER_MIN && look->threshold_min.kind == LEVEL_AUTO && !data->second;
}

static bool has_automatic_white(const struct look *look, const struct tone *tone)
{
    return look->white.kind == LEVEL_AUTO && !(look->threshold_mode == THRESHOLD_SCALE && isfinite(tone->max));
}

static void resolve_brightness(const struct look *look, const struct tone_data *data, struct tone *tone)
{
    bool scales = look->threshold_mode == THRESHOLD_SCALE;
    tone->black = scales && isfinite(tone->min) ? tone->min : data->raw->min;
    tone->white = scales && isfinite(tone->max) ? tone->max : data->raw->max;
    if (has_automatic_white(look, tone))
        tone->white = seeks_dips(look, data) ? data->smoothed->median
                                             : automatic_white(data->focus ? data->focus : data->smoothed, tone->min);
    else if (look->white.kind >= LEVEL_DATA)
        tone->white = level_value(look->white, data->smoothed);
}

static double spectrum_value(const struct distribution *distribution, size_t index)
{
    return encoding_value(distribution->encoding, half_to_float(distribution->spectra[index]));
}

static size_t spectra_length(const struct distribution *distribution)
{
    return (size_t)distribution->spectrum_count * (size_t)distribution->spectrum_length;
}

/* What brightness is made from at one point of the sampled spectra: a value or a ratio. NaN if it is discarded. */
static double sampled_quantity(const struct tone_data *data, const struct tone *tone, size_t index)
{
    double value = spectrum_value(data->smoothed, index);
    if (!tone_keeps(tone, value))
        return NAN;
    if (!data->second)
        return value;
    double second = spectrum_value(data->second, index);
    return value > 0 && second >= tone->second_min ? second / value : NAN;
}

/* Two standard deviations above the mean ratio, weighted toward bright gas, rounded up to two digits. */
static double automatic_ratio_max(const struct tone_data *data, const struct tone *tone)
{
    double sum = 0, squares = 0, weights = 0;
    for (size_t i = 0; i < spectra_length(data->smoothed); i++) {
        double ratio = sampled_quantity(data, tone, i);
        if (isnan(ratio))
            continue;
        double weight = pow(spectrum_value(data->smoothed, i) / tone->grain, 2);
        sum += weight * ratio;
        squares += weight * ratio * ratio;
        weights += weight;
    }
    double mean = sum / weights;
    double top = 1.1 * mean + 2.5 * sqrt(fmax(0, squares / weights - mean * mean));
    if (!(top > 0))
        return 1;
    double digit = pow(10, floor(log10(top)) - 1);
    return ceil(top / digit) * digit;
}

/* The k at which a typical line of sight through the signal is nearly, but not quite, opaque. */
static double automatic_opacity(const struct look *look, const struct tone_data *data, const struct tone *tone)
{
    static const double OPTICAL_DEPTH = 1.8, HIGHEST = 2;
    size_t count = (size_t)data->smoothed->spectrum_count;
    double *columns = g_new0(double, count);
    for (size_t i = 0; i < spectra_length(data->smoothed); i++) {
        double quantity = sampled_quantity(data, tone, i);
        if (!isnan(quantity))
            columns[i % count] += tone_brightness(tone, look->stretch, quantity);
    }
    /* Weighting each column by itself leaves out empty sky and stray noise. */
    double sum = 0, squares = 0;
    for (size_t i = 0; i < count; i++) {
        sum += columns[i];
        squares += columns[i] * columns[i];
    }
    g_free(columns);
    return squares > 0 ? fmin(OPTICAL_DEPTH * sum / squares, HIGHEST) : 1;
}

struct tone tone_resolve(const struct look *look, const struct tone_data *data)
{
    struct tone tone = {
        .min = seeks_dips(look, data) ? -INFINITY : tone_lower_threshold(look->threshold_min, data->smoothed),
        .max = tone_upper_threshold(look->threshold_max, data->smoothed),
        .opacity = look->opacity,
        .second_min = -INFINITY,
        .median = data->smoothed->median,
        .grain = level_grain(data->smoothed),
    };
    if (data->second) {
        tone.second_min = tone_lower_threshold(look->ratio_threshold, data->second);
        tone.black = look->ratio_min;
        tone.white = isnan(look->ratio_max) ? automatic_ratio_max(data, &tone) : look->ratio_max;
    } else {
        resolve_brightness(look, data, &tone);
        tone.white = fmax(tone.white, tone.black);
    }
    if (isnan(tone.opacity))
        tone.opacity =
            automatic_opacity(look, data->focus ? &(struct tone_data){.smoothed = data->focus} : data, &tone);
    /* This comes after the opacity, which would otherwise make up for it: a faint source must look faint. */
    if (data->focus && has_automatic_white(look, &tone) && !seeks_dips(look, data))
        tone.white = fmax(tone.white, least_white(data->smoothed));
    return tone;
}

/* What defines a model: some gas, and how it is observed. */
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

#define HYDROGEN_HZ 1420405751.768

/* A place on the sky as a FITS viewer shows it, x to the right and y up, in units of the recipe's `unit_arcsec`. */
struct sky_point {
    double x, y;
};

/* One Gaussian in a spectrum. Its velocity is relative to the recipe's systemic velocity. */
struct line {
    double brightness; /* at its peak */
    double velocity_kms, dispersion_kms;
};

enum { LINE_SET_MOST = 8 };

struct line_set {
    struct line lines[LINE_SET_MOST];
    int count;
};

/* A line that does not fit, or is far too faint to matter, is left out. */
static inline void line_set_add(struct line_set *spectrum, struct line line)
{
    if (fabs(line.brightness) > 1e-5 && spectrum->count < LINE_SET_MOST)
        spectrum->lines[spectrum->count++] = line;
}

struct recipe {
    const char *name, *object, *unit;
    int shape[3];
    /* Adds the lines seen toward one point. NULL gives uniform random numbers, with no beam and no noise. */
    void (*gas)(uint64_t seed, struct sky_point at, struct line_set *spectrum);
    bool (*is_observed)(struct sky_point at); /* elsewhere the cube is blank; NULL for everywhere */

    double ra_deg, dec_deg; /* of the point (0, 0) */
    double unit_arcsec;
    struct sky_point centre; /* of the field */
    double half_field;       /* half of its shorter side */

    double rest_hz;
    double systemic_kms, band_kms; /* the middle of the spectral axis and its length, in radio velocity */
    bool has_frequency_axis;

    double beam_pixels; /* full width at half maximum */
    double noise;       /* its standard deviation, in `unit` */
    double peak_sigmas; /* the gas is scaled to peak at this many times the noise; 0 takes its brightness as `unit` */
};

extern const struct recipe recipe_galaxy, recipe_bench_galaxy;
extern const struct recipe recipe_pair_co10, recipe_pair_co21, recipe_bench_mosaic;
/* Its objects are observed one by one (model/survey/field.h), so it has no gas. */
extern const struct recipe recipe_survey;

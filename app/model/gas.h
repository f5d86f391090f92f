/* The pieces that model objects are built from. Each adds the lines seen toward one point to a spectrum. */
#pragma once

#include "base/vector.h"
#include "model/recipe.h"

#include <glib.h>
#include <math.h>

/* A thin rotating disc of tilted rings with trailing logarithmic arms. */
struct disc {
    struct sky_point centre;
    double radius;
    double brightness; /* of a typical stretch of arm */

    double inclination_deg;
    double position_angle_deg;            /* of the receding side, from north through east */
    double warp_tilt_deg, warp_twist_deg; /* added to those two by the edge */

    double systemic_kms, rotation_kms; /* the rotation curve rises, then stays near this */
    double rise;                       /* how far out it takes to rise, as a fraction of the radius */
    double dispersion_kms;

    double pitch_deg;
    double haze, filaments; /* the brightness between the arms, even and in streaks, relative to an arm's */
    double scale_length;    /* of the exponential fall in brightness, as a fraction of the radius */
    double hollow;          /* the size of the central depression, likewise; 0 for none */
    double clumpiness;      /* the deviation of the brightness's logarithm */
    double detail;          /* how many of the largest clumps span the radius */
};

void disc_emit(const struct disc *disc, uint64_t seed, struct sky_point at, struct line_set *spectrum);

/* A tidal bridge or tail: ragged gas along a quadratic Bezier curve. */
struct stream {
    struct stream_knot {
        struct sky_point at;
        double velocity_kms, width, brightness;
    } knots[3]; /* start, control point, end */
    double dispersion_kms;
    double clumpiness;
    double detail; /* how many of the largest clumps span one unit of sky */
};

void stream_emit(const struct stream *stream, uint64_t seed, struct sky_point at, struct line_set *spectrum);

/* A Gaussian that is 1 at no offset. */
static inline double gas_bell(double offset, double width)
{
    return exp(-offset * offset / (2 * width * width));
}

/* Goes smoothly from 0 at `from` to 1 at `to`. */
static inline double gas_ramp(double value, double from, double to)
{
    return smoothstep((value - from) / (to - from));
}

/* A log-normal factor of mean 1, as turbulence makes, from a field of deviation 1. */
static inline double gas_clumps(double field, double clumpiness)
{
    return exp(clumpiness * (field - clumpiness / 2));
}

static inline double gas_distance(struct sky_point a, struct sky_point b)
{
    return hypot(a.x - b.x, a.y - b.y);
}

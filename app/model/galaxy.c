/* Spiral galaxies in the 21 cm line of hydrogen. */
#include "model/gas.h"
#include "model/random.h"

static void spiral_with_companion(uint64_t seed, struct sky_point at, struct line_set *spectrum)
{
    static const struct disc spiral = {
        .centre = {0, -0.08},
        .radius = 0.95,
        .brightness = 1,
        .inclination_deg = 38,
        .position_angle_deg = 275,
        .warp_tilt_deg = 7,
        .warp_twist_deg = 14,
        .rotation_kms = 205,
        .rise = 0.11,
        .dispersion_kms = 6,
        .pitch_deg = 16,
        .haze = 0.1,
        .filaments = 0.3,
        .scale_length = 1.6,
        .hollow = 0.06,
        .clumpiness = 0.24,
        .detail = 19,
    };
    static const struct disc dwarf = {
        .centre = {0.76, 0.76},
        .radius = 0.15,
        .brightness = 0.8,
        .inclination_deg = 52,
        .position_angle_deg = 50,
        .systemic_kms = 55,
        .rotation_kms = 48,
        .rise = 0.35,
        .dispersion_kms = 7,
        .pitch_deg = 35,
        .haze = 0.4,
        .filaments = 1,
        .scale_length = 0.7,
        .clumpiness = 0.35,
        .detail = 3,
    };
    static const struct stream bridge = {
        .knots = {{{-0.25, 0.53}, -45, 0.03, 0.25}, {{0.2, 0.9}, 25, 0.02, 0.18}, {{0.72, 0.79}, 55, 0.035, 0.25}},
        .dispersion_kms = 7,
        .clumpiness = 0.5,
        .detail = 16,
    };
    disc_emit(&spiral, random_bits(seed, 0), at, spectrum);
    disc_emit(&dwarf, random_bits(seed, 1), at, spectrum);
    stream_emit(&bridge, random_bits(seed, 2), at, spectrum);
}

const struct recipe recipe_galaxy = {
    .name = "galaxy",
    .object = "Model spiral galaxy",
    .unit = "Jy/beam",
    .shape = {384, 384, 128},
    .gas = spiral_with_companion,
    .ra_deg = 185,
    .dec_deg = 32,
    .unit_arcsec = 768,
    .half_field = 1,
    .rest_hz = HYDROGEN_HZ,
    .systemic_kms = 620,
    .band_kms = 358.4,
    .beam_pixels = 2.4,
    .noise = 2e-4,
    .peak_sigmas = 110,
};

/* Gas fills the disc, as in a real galaxy seen with a low signal-to-noise ratio: little of it can be skipped. */
static void inclined_spiral(uint64_t seed, struct sky_point at, struct line_set *spectrum)
{
    static const struct disc spiral = {
        .radius = 0.64,
        .brightness = 1,
        .inclination_deg = 60,
        .position_angle_deg = 203,
        .rotation_kms = 200,
        .rise = 0.1,
        .dispersion_kms = 13,
        .pitch_deg = 17,
        .haze = 1.6,
        .filaments = 0.2,
        .scale_length = 3,
        .hollow = 0.06,
        .clumpiness = 0.07,
        .detail = 12,
    };
    disc_emit(&spiral, seed, at, spectrum);
}

const struct recipe recipe_bench_galaxy = {
    .name = "bench-galaxy",
    .object = "Model benchmark galaxy",
    .unit = "Jy/beam",
    .shape = {1024, 1024, 87},
    .gas = inclined_spiral,
    .ra_deg = 143,
    .dec_deg = 21.5,
    .unit_arcsec = 1536,
    .half_field = 1,
    .rest_hz = HYDROGEN_HZ,
    .systemic_kms = 555,
    .band_kms = 452.4,
    .beam_pixels = 4,
    .noise = 5e-4,
    .peak_sigmas = 12,
};

/* Two colliding galaxies in carbon monoxide. Brightness is in kelvin. */
#include "model/gas.h"
#include "model/random.h"

#define CO_1_0_HZ 115271201800.0
#define CO_2_1_HZ 230538000000.0
#define CO_3_2_HZ 345795989900.0

static const struct disc NORTH = {
    .centre = {-0.2, 0.33},
    .radius = 0.5,
    .brightness = 2.4,
    .inclination_deg = 35,
    .position_angle_deg = 70,
    .warp_tilt_deg = 12,
    .warp_twist_deg = 20,
    .systemic_kms = 45,
    .rotation_kms = 170,
    .rise = 0.14,
    .dispersion_kms = 9,
    .pitch_deg = 22,
    .haze = 0.14,
    .filaments = 0.3,
    .scale_length = 0.55,
    .clumpiness = 0.6,
    .detail = 8,
};
static const struct disc SOUTH = {
    .centre = {0.27, -0.36},
    .radius = 0.42,
    .brightness = 2.4,
    .inclination_deg = 58,
    .position_angle_deg = 305,
    .warp_tilt_deg = -8,
    .warp_twist_deg = -15,
    .systemic_kms = -25,
    .rotation_kms = 135,
    .rise = 0.16,
    .dispersion_kms = 10,
    .pitch_deg = 28,
    .haze = 0.18,
    .filaments = 0.4,
    .scale_length = 0.5,
    .clumpiness = 0.6,
    .detail = 7,
};
static const struct stream OVERLAP = {
    .knots = {{{-0.42, 0.12}, 105, 0.03, 0.4}, {{-0.42, -0.32}, -40, 0.09, 2}, {{0.05, -0.45}, -115, 0.03, 0.4}},
    .dispersion_kms = 15,
    .clumpiness = 0.75,
    .detail = 11,
};
static const struct stream TAIL = {
    .knots = {{{0.52, -0.2}, 70, 0.035, 0.5}, {{0.86, 0.2}, 110, 0.03, 0.35}, {{0.52, 0.72}, 20, 0.035, 0.2}},
    .dispersion_kms = 8,
    .clumpiness = 0.75,
    .detail = 15,
};

static void merger_co10(uint64_t seed, struct sky_point at, struct line_set *spectrum)
{
    disc_emit(&NORTH, random_bits(seed, 0), at, spectrum);
    disc_emit(&SOUTH, random_bits(seed, 1), at, spectrum);
    stream_emit(&OVERLAP, random_bits(seed, 2), at, spectrum);
    stream_emit(&TAIL, random_bits(seed, 3), at, spectrum);
}

/* From 0 to 1: how much young stars warm the gas, in the two nuclei and where the discs collide. */
static double heating(struct sky_point at)
{
    static const struct sky_point collision = {-0.31, -0.24};
    double sum = gas_bell(gas_distance(at, NORTH.centre), 0.09) + 0.6 * gas_bell(gas_distance(at, SOUTH.centre), 0.08) +
                 gas_bell(gas_distance(at, collision), 0.15);
    return MIN(sum, 1);
}

/* The upper level fills where gas is dense or warm, so the ratio runs from 0.45 in thin, cold gas toward 1.2. */
static void merger_co21(uint64_t seed, struct sky_point at, struct line_set *spectrum)
{
    merger_co10(seed, at, spectrum);
    for (struct line *line = spectrum->lines; line < spectrum->lines + spectrum->count; line++)
        line->brightness *= 0.45 + 0.3 * line->brightness / (line->brightness + 1) + 0.45 * heating(at);
}

#define MERGER_ON_THE_SKY .ra_deg = 180.5, .dec_deg = -19, .unit_arcsec = 80, .has_frequency_axis = true

const struct recipe recipe_pair_co10 = {
    .name = "pair-co10",
    .object = "Model merger, CO(1-0)",
    .unit = "K",
    .shape = {256, 256, 96},
    .gas = merger_co10,
    MERGER_ON_THE_SKY,
    .half_field = 1,
    .rest_hz = CO_1_0_HZ,
    .systemic_kms = 1600,
    .band_kms = 422.4,
    .beam_pixels = 2.7,
    .noise = 0.04,
};

/* Its pixels are 0.9 times the size, its field is off centre and its channels differ; its beam is the same. */
const struct recipe recipe_pair_co21 = {
    .name = "pair-co21",
    .object = "Model merger, CO(2-1)",
    .unit = "K",
    .shape = {256, 256, 112},
    .gas = merger_co21,
    MERGER_ON_THE_SKY,
    .centre = {0.05, 0.02},
    .half_field = 0.9,
    .rest_hz = CO_2_1_HZ,
    .systemic_kms = 1600,
    .band_kms = 403.2,
    .beam_pixels = 3,
    .noise = 0.03,
};

/* The corners run anticlockwise, and the polygon is convex. */
static bool is_in_mosaic(struct sky_point at)
{
    static const struct sky_point corners[] = {{-0.35, -0.98}, {0.62, -0.8}, {0.98, 0.1},
                                               {0.5, 0.98},    {-0.6, 0.84}, {-0.98, -0.2}};
    for (size_t i = 0; i < G_N_ELEMENTS(corners); i++) {
        struct sky_point a = corners[i], b = corners[(i + 1) % G_N_ELEMENTS(corners)];
        if ((b.x - a.x) * (at.y - a.y) < (b.y - a.y) * (at.x - a.x))
            return false;
    }
    return true;
}

const struct recipe recipe_bench_mosaic = {
    .name = "bench-mosaic",
    .object = "Model benchmark mosaic",
    .unit = "Jy/beam",
    .shape = {750, 750, 70},
    .gas = merger_co10,
    .is_observed = is_in_mosaic,
    MERGER_ON_THE_SKY,
    .half_field = 1,
    .rest_hz = CO_3_2_HZ,
    .systemic_kms = 1600,
    .band_kms = 490,
    .beam_pixels = 4,
    .noise = 4e-3,
    .peak_sigmas = 150,
};

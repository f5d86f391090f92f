#include "model/survey/objects.h"

#include "base/vector.h"
#include "model/gas.h"

static const double NARROW_KMS = 7, CONTINUUM_KMS = 260;

/* Ids follow this order. */
const struct object survey_objects[] = {
    /* kind, finding, centre, km/s, sigmas, radius, angle, inclination, rotation */
    {OBJECT_DISC, FINDING_WHOLE, {-0.12, 0.10}, -420, 34, 0.230, 250, 48, 215},
    {OBJECT_DWARF, FINDING_WHOLE, {0.17, 0.31}, -470, 13, 0.050, 40, 50, 45},
    {OBJECT_NOISE_PEAK, FINDING_WHOLE, {0.83, -0.21}, -690, 4.8, 0.012, 0, 0, 0},
    {OBJECT_DISC, FINDING_WHOLE, {0.58, -0.56}, -520, 22, 0.150, 20, 66, 170},
    {OBJECT_DISC, FINDING_MERGED, {-0.66, -0.52}, -330, 24, 0.125, 235, 52, 140},
    {OBJECT_DISC, FINDING_MERGED, {-0.51, -0.61}, -170, 18, 0.090, 265, 45, 110},
    {OBJECT_DWARF, FINDING_WHOLE, {-0.44, 0.33}, -350, 10, 0.040, 190, 40, 35},
    {OBJECT_STRIPE, FINDING_WHOLE, {0.05, -0.12}, 640, 6.5, 0.030, 62, 0, 0},
    {OBJECT_DISC, FINDING_SPLIT, {0.55, 0.60}, -130, 15, 0.160, 305, 72, 200},
    {OBJECT_DWARF, FINDING_WHOLE, {-0.80, 0.12}, -640, 16, 0.060, 95, 58, 55},
    {OBJECT_CONTINUUM, FINDING_WHOLE, {0.30, -0.22}, 0, 6, 0.010, 0, 0, 0},
    {OBJECT_DISC, FINDING_WHOLE, {-0.97, 0.58}, 40, 20, 0.130, 160, 55, 150},
    {OBJECT_DISC, FINDING_WHOLE, {-0.52, 0.70}, -745, 19, 0.110, 75, 50, 145},
    {OBJECT_DWARF, FINDING_WHOLE, {0.04, -0.78}, -600, 8, 0.035, 270, 45, 30},
    {OBJECT_DISC, FINDING_WHOLE, {-0.05, -0.50}, 130, 30, 0.190, 100, 36, 230},
    {OBJECT_DWARF, FINDING_WHOLE, {-0.30, -0.30}, 190, 12, 0.045, 10, 62, 50},
    {OBJECT_NOISE_PEAK, FINDING_WHOLE, {-0.24, 0.86}, -90, 4.5, 0.014, 0, 0, 0},
    {OBJECT_DISC, FINDING_WHOLE, {0.78, 0.08}, 10, 14, 0.100, 200, 60, 125},
    {OBJECT_DWARF, FINDING_WHOLE, {0.86, 0.84}, -560, 11, 0.045, 150, 35, 45},
    {OBJECT_DISC, FINDING_WHOLE, {0.03, 0.68}, 300, 26, 0.165, 285, 62, 190},
    {OBJECT_DWARF, FINDING_WHOLE, {0.27, 0.86}, 380, 9, 0.035, 320, 55, 35},
    {OBJECT_DISC, FINDING_WHOLE, {-0.62, 0.02}, 260, 17, 0.120, 35, 74, 165},
    {OBJECT_DWARF, FINDING_WHOLE, {0.40, -0.985}, -120, 14, 0.060, 60, 48, 55},
    {OBJECT_CONTINUUM, FINDING_WHOLE, {-0.84, -0.84}, 180, 4.8, 0.010, 0, 0, 0},
    {OBJECT_DISC, FINDING_WHOLE, {0.66, -0.40}, 400, 21, 0.135, 225, 44, 180},
    {OBJECT_DWARF, FINDING_WHOLE, {0.86, -0.72}, 330, 7, 0.030, 110, 50, 28},
    {OBJECT_DISC, FINDING_WHOLE, {0.36, 0.18}, 470, 12, 0.085, 140, 28, 150},
    {OBJECT_NOISE_PEAK, FINDING_WHOLE, {0.12, -0.90}, 520, 5.0, 0.010, 0, 0, 0},
    {OBJECT_DISC, FINDING_WHOLE, {-0.48, -0.74}, 480, 10, 0.080, 300, 58, 130},
    {OBJECT_DWARF, FINDING_WHOLE, {-0.38, 0.46}, 90, 15, 0.055, 240, 65, 60},
    {OBJECT_DISC, FINDING_WHOLE, {-0.64, 0.64}, 520, 13, 0.095, 10, 47, 160},
    {OBJECT_DWARF, FINDING_WHOLE, {0.74, 0.48}, 590, 6, 0.030, 200, 40, 32},
    {OBJECT_NOISE_PEAK, FINDING_WHOLE, {-0.90, -0.28}, 20, 4.6, 0.012, 0, 0, 0},
    {OBJECT_DWARF, FINDING_WHOLE, {-0.20, 0.22}, 570, 8, 0.040, 80, 52, 40},
    {OBJECT_DWARF, FINDING_MISSED, {0.50, 0.02}, -330, 8, 0.040, 170, 45, 38},
};
const size_t survey_object_count = G_N_ELEMENTS(survey_objects);

static struct disc disc_of(const struct object *object)
{
    bool is_dwarf = object->kind == OBJECT_DWARF;
    return (struct disc){
        .centre = object->centre,
        .radius = object->radius,
        .brightness = 1,
        .inclination_deg = object->inclination_deg,
        .position_angle_deg = object->angle_deg,
        .systemic_kms = object->velocity_kms,
        .rotation_kms = object->rotation_kms,
        .rise = is_dwarf ? 0.6 : 0.13,
        .dispersion_kms = 9,
        .pitch_deg = 22,
        .haze = is_dwarf ? 3 : 0.55,
        .filaments = 0.2,
        .scale_length = is_dwarf ? 0.7 : 1.5,
        .hollow = is_dwarf ? 0 : 0.1,
        .clumpiness = 0.12,
        .detail = 3,
    };
}

/* Interference on a short baseline: a ripple across the field, with one crest stronger than the rest. */
static double ripple(const struct object *object, struct sky_point at)
{
    double east = object->centre.x - at.x, north = at.y - object->centre.y, angle = radians(object->angle_deg);
    double along = east * sin(angle) + north * cos(angle), across = east * cos(angle) - north * sin(angle);
    return cos(across / object->radius) * gas_bell(along, 0.55) / (1 + fabs(across) / (3 * object->radius));
}

void object_emit(const struct object *object, uint64_t seed, struct sky_point at, struct line_set *spectrum)
{
    if (object_is_galaxy(object)) {
        struct disc disc = disc_of(object);
        disc_emit(&disc, seed, at, spectrum);
        return;
    }
    double brightness =
        object->kind == OBJECT_STRIPE ? ripple(object, at) : gas_bell(gas_distance(at, object->centre), object->radius);
    line_set_add(spectrum, (struct line){brightness, object->velocity_kms,
                                         object->kind == OBJECT_CONTINUUM ? CONTINUUM_KMS : NARROW_KMS});
}

struct reach object_reach(const struct object *object)
{
    if (object_is_galaxy(object))
        return (struct reach){1.15 * object->radius, 1.1 * object->rotation_kms + 70};
    return (struct reach){object->kind == OBJECT_STRIPE ? 1.15 : 4.5 * object->radius,
                          4.5 * (object->kind == OBJECT_CONTINUUM ? CONTINUUM_KMS : NARROW_KMS)};
}

#include "model/gas.h"
#include "model/random.h"

/* Lengths here are fractions of the disc's radius. */
static const double FADED_BY = 1.15;

enum { SEED_BEND, SEED_STRENGTH, SEED_SPURS, SEED_FILAMENTS, SEED_CLUMPS, SEED_HOLES, SEED_EDGE, SEED_TURBULENCE };

/* A point in the plane of its ring. The gas turns toward growing azimuth, and recedes fastest at azimuth 0. */
struct place {
    double x, y, radius, azimuth;
    double inclination;
    uint64_t seed;
};

static struct place deproject(const struct disc *disc, struct sky_point at, double ring_radius)
{
    double warp = gas_ramp(ring_radius, 0.5, 1.2);
    double inclination = radians(disc->inclination_deg + warp * disc->warp_tilt_deg);
    double angle = radians(disc->position_angle_deg + warp * disc->warp_twist_deg);
    double east = (disc->centre.x - at.x) / disc->radius, north = (at.y - disc->centre.y) / disc->radius;
    double x = east * sin(angle) + north * cos(angle);
    double y = (east * cos(angle) - north * sin(angle)) / cos(inclination);
    return (struct place){.x = x, .y = y, .radius = hypot(x, y) + 1e-9, .inclination = inclination};
}

/* In a gentle warp each line of sight meets one ring, and iteration finds it. */
static struct place find_place(const struct disc *disc, uint64_t seed, struct sky_point at)
{
    struct place place = {0};
    for (int i = 0; i < 5; i++)
        place = deproject(disc, at, place.radius);
    place.azimuth = atan2(place.y, place.x);
    place.seed = seed;
    return place;
}

static double field_at(const struct place *place, unsigned which, double frequency, int octaves)
{
    return random_field(random_bits(place->seed, which), vec3_of(place->x * frequency, place->y * frequency, 0),
                        octaves);
}

/* The angle that is constant along a trailing logarithmic spiral. The spiral straightens into a bar at the centre. */
static double spiral_angle(const struct place *place, double pitch_deg)
{
    return place->azimuth + log(hypot(place->radius, 0.07)) / tan(radians(pitch_deg));
}

/* Thin ridges from 0 to 1, drawn out along spirals. `around` sets how many there are, `along` how soon they end. */
static double streaks(const struct place *place, unsigned which, double pitch_deg, double around, double along)
{
    double angle = spiral_angle(place, pitch_deg);
    vec3 at = vec3_of(around * cos(angle), around * sin(angle), along * place->radius);
    return gas_ramp(random_field(random_bits(place->seed, which), at, 2), 0, 2);
}

static double ridge(double phase, double sharpness)
{
    return exp(sharpness * (cos(phase) - 1));
}

/* Two grand arms, from which two more branch in the outer disc, with spurs on their outer side. */
static double arm_density(const struct disc *disc, const struct place *place, double phase)
{
    double sharpness = 2.5 + 6 * place->radius;
    double grand = ridge(phase, sharpness);
    double branches = 0.6 * gas_ramp(place->radius, 0.35, 0.7) * ridge(phase + M_PI, 1.5 * sharpness);
    double spurs = 0.65 * ridge(phase - 1.2, 1.6) * streaks(place, SEED_SPURS, 50, 6, 5);
    double filaments = streaks(place, SEED_FILAMENTS, disc->pitch_deg + 12, 3.5, 6);
    return (grand + branches) * gas_clumps(field_at(place, SEED_STRENGTH, 3, 1), 0.13) + spurs + disc->haze +
           disc->filaments * filaments;
}

/* Supernovae blow holes and pile the gas up around them. Some cells of a grid hold one. */
static double hole_factor(const struct place *place)
{
    static const double cell_size = 0.11;
    double x = place->x / cell_size, y = place->y / cell_size, factor = 1;
    for (int i = 0; i < 9; i++) {
        int column = (int)floor(x) + i % 3 - 1, row = (int)floor(y) + i / 3 - 1;
        uint64_t seed = random_cell(random_bits(place->seed, SEED_HOLES), column, row, 0);
        if (random_uniform(seed, 0) > 0.45)
            continue;
        double size = 0.12 + 0.33 * pow(random_uniform(seed, 1), 2);
        double distance = hypot(column + random_uniform(seed, 2) - x, row + random_uniform(seed, 3) - y) / size;
        factor *= 0.15 + 0.85 * gas_ramp(distance, 0.3, 1.15) + 0.35 * gas_bell(distance - 1.2, 0.22);
    }
    return factor;
}

static double radial_profile(const struct disc *disc, const struct place *place)
{
    double edge = place->radius + 0.03 * field_at(place, SEED_EDGE, 5, 2);
    double hollow = disc->hollow > 0 ? 1 - 0.85 * gas_bell(place->radius, disc->hollow) : 1;
    return hollow * exp(-place->radius / disc->scale_length) * (1 - gas_ramp(edge, 0.72, 1.1)) *
           (1 - gas_ramp(place->radius, 1.05, FADED_BY));
}

/* The arms' pull makes the gas stream along and across them. */
static double velocity_kms(const struct disc *disc, const struct place *place, double phase)
{
    double circular = disc->rotation_kms * (1 - exp(-place->radius / disc->rise)) * (1.04 - 0.08 * place->radius);
    double along = circular * (1 + 0.035 * sin(phase)), outward = -0.045 * circular * cos(phase);
    return sin(place->inclination) * (along * cos(place->azimuth) + outward * sin(place->azimuth));
}

void disc_emit(const struct disc *disc, uint64_t seed, struct sky_point at, struct line_set *spectrum)
{
    if (gas_distance(at, disc->centre) > FADED_BY * disc->radius)
        return;
    struct place place = find_place(disc, seed, at);
    if (place.radius > FADED_BY)
        return;
    double phase = 2 * spiral_angle(&place, disc->pitch_deg) + 0.35 * place.radius * field_at(&place, SEED_BEND, 3, 3);
    double clumps = gas_clumps(field_at(&place, SEED_CLUMPS, disc->detail, 3), disc->clumpiness);
    double turbulence_kms = 0.3 * disc->dispersion_kms * field_at(&place, SEED_TURBULENCE, disc->detail, 2);
    line_set_add(spectrum, (struct line){
                               .brightness = disc->brightness * radial_profile(disc, &place) *
                                             arm_density(disc, &place, phase) * clumps * hole_factor(&place),
                               .velocity_kms = disc->systemic_kms + velocity_kms(disc, &place, phase) + turbulence_kms,
                               .dispersion_kms = disc->dispersion_kms * (0.85 + 0.6 * exp(-place.radius / 0.3)),
                           });
}

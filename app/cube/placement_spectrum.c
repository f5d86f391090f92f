#include "cube/placement.h"

#include "cube/world/parts.h"
#include "cube/world/velocity_frame.h"

/* How a value on the axis of `onto` becomes one on the source's: by way of a quantity that means the same in both. */
struct route {
    enum spectral_kind from, by, to;
    double from_rest_hz, to_rest_hz;
    double doppler; /* a frequency in the source's velocity frame over the same in the other's */
};

static bool is_spectral(const struct spectrum *spectrum)
{
    return spectrum && spectrum->kind != SPECTRAL_OTHER;
}

static bool same_other_axis(const struct spectrum *own, const struct spectrum *other)
{
    return own && other && own->kind == other->kind && g_str_equal(own->label, other->label) &&
           g_str_equal(own->unit, other->unit);
}

/* Whether the headers give the same numbers for their channels, whatever they call them. */
static bool share_channels(const struct spectrum *own, const struct spectrum *other)
{
    double first = placement_snap(spectrum_channel(own, other->values[0]));
    double last = placement_snap(spectrum_channel(own, other->values[other->count - 1]));
    return first == round(first) && fabs(last - first) == other->count - 1;
}

static void route_velocities(const struct spectrum *own, const struct spectrum *other, struct route *route,
                             struct cube *result)
{
    route->by = spectrum_velocity_kind(other);
    if (spectrum_velocity_kind(own) == route->by)
        return;
    if ((own->convention_assumed || other->convention_assumed) && share_channels(own, other)) {
        route->from = route->by = route->to;
        cube_note(result, "One file does not name its velocity convention. It has the other's channels, so it is "
                          "taken to have the same convention.");
    } else {
        cube_note(result, "Velocities are converted from %s to %s.", spectral_type(spectrum_velocity_kind(own))->code,
                  spectral_type(route->by)->code);
    }
}

static bool plan_route(const struct spectrum *own, const struct spectrum *other, enum align_method how,
                       struct route *route, struct cube *result, struct error *err)
{
    *route = (struct route){other->kind, other->kind, own->kind, other->rest_hz, own->rest_hz, 1};
    bool either_is_velocity = spectral_is_velocity(own->kind) || spectral_is_velocity(other->kind);
    if (spectrum_has_velocity(own) && spectrum_has_velocity(other) && (how == ALIGN_LINE || either_is_velocity)) {
        route_velocities(own, other, route, result);
        return true;
    }
    if (either_is_velocity) {
        route->from_rest_hz = route->to_rest_hz = fmax(own->rest_hz, other->rest_hz);
        if (isnan(route->to_rest_hz))
            return error_set(err, "the cubes cannot be matched: one has velocities, the other has not, and neither "
                                  "has a rest frequency");
        cube_note(result, "One cube has no rest frequency, so the other's is used for both.");
    } else if (how == ALIGN_LINE) {
        cube_note(result,
                  "The cubes do not both have a rest value, so channels are matched as observed, not by velocity.");
    }
    return true;
}

/* Returns a route's Doppler factor. */
static double match_frames(const struct cube *onto, const char *source_frame, struct cube *result)
{
    const char *frame = onto->world->spectrum->frame;
    double centre[2];
    bool has_sky = world_sky(onto->world, (onto->shape[0] - 1) / 2.0, (onto->shape[1] - 1) / 2.0, centre);
    double offset = has_sky ? velocity_frame_offset(source_frame, frame, sky_frame(onto->world->sky), centre) : NAN;
    if (isnan(offset)) {
        cube_note(result, "The cubes have different velocity frames, %s and %s; no correction is made, since %s.",
                  frame, source_frame, has_sky ? "their relative motion is unknown" : "the direction is unknown");
        return 1;
    }
    cube_note(result, "Velocities are converted from %s to %s by adding %.2f km/s, as at the centre of the field.",
              source_frame, frame, offset / 1e3);
    return sqrt((speed_of_light + offset) / (speed_of_light - offset));
}

static double follow(const struct route *route, double value)
{
    value = spectral_convert(value, route->from, route->by, route->from_rest_hz);
    value = spectral_shift(value, route->by, route->doppler);
    return spectral_convert(value, route->by, route->to, route->to_rest_hz);
}

static char *describe_range(const struct cube *cube)
{
    struct world_axis axis = world_axis(cube->world, 2);
    double first = world_depth(cube->world, 0), last = world_depth(cube->world, cube->shape[2] - 1);
    return g_strdup_printf("%.6g to %.6g %s", fmin(first, last), fmax(first, last), axis.unit);
}

static bool check_overlap(const struct placement *placement, enum align_method how, struct error *err)
{
    for (int z = 0; z < placement->onto->shape[2]; z++)
        if (placement_covers(placement->channels[z], placement->source->shape[2]))
            return true;
    g_autofree char *first = describe_range(placement->onto), *second = describe_range(placement->source);
    bool in_velocity = spectrum_has_velocity(placement->onto->world->spectrum);
    return error_set(err, "the cubes do not overlap in %s: the first spans %s, and the %s %s",
                     in_velocity ? "velocity" : "the spectrum", first, how == ALIGN_MASK ? "mask" : "second", second);
}

static bool pair_channels(struct placement *placement, struct cube *result, struct error *err)
{
    int own = placement->source->shape[2], other = placement->onto->shape[2];
    if (own != other)
        return error_set(err,
                         "the cubes cannot be matched: one has no spectral coordinates, and they differ in size "
                         "(%d and %d channels)",
                         other, own);
    for (int z = 0; z < other; z++)
        placement->channels[z] = z;
    cube_note(result, "The cubes are paired channel for channel, since they do not both have spectral coordinates.");
    return true;
}

bool placement_match_channels(struct placement *placement, enum align_method how, struct cube *result,
                              struct error *err)
{
    const struct spectrum *own = spectrum_of(placement->source->world), *other = spectrum_of(placement->onto->world);
    int count = placement->onto->shape[2];
    placement->channels = g_new(double, (size_t)count);
    struct route route = {.from = SPECTRAL_OTHER, .by = SPECTRAL_OTHER, .to = SPECTRAL_OTHER, .doppler = 1};
    if (is_spectral(own) && is_spectral(other)) {
        if (!plan_route(own, other, how, &route, result, err))
            return false;
        if (*own->frame && *other->frame && !g_str_equal(own->frame, other->frame))
            route.doppler = match_frames(placement->onto, own->frame, result);
    } else if (!same_other_axis(own, other)) {
        return pair_channels(placement, result, err);
    }
    for (int z = 0; z < count; z++) {
        placement->channels[z] = placement_snap(spectrum_channel(own, follow(&route, other->values[z])));
    }
    return check_overlap(placement, how, err);
}

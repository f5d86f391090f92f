#include "model/gas.h"
#include "model/random.h"

enum { SEED_MEANDER, SEED_CLUMPS, SEED_TURBULENCE };

static struct stream_knot blend(struct stream_knot a, struct stream_knot b, double t)
{
    return (struct stream_knot){
        .at = {a.at.x + t * (b.at.x - a.at.x), a.at.y + t * (b.at.y - a.at.y)},
        .velocity_kms = a.velocity_kms + t * (b.velocity_kms - a.velocity_kms),
        .width = a.width + t * (b.width - a.width),
        .brightness = a.brightness + t * (b.brightness - a.brightness),
    };
}

static struct stream_knot knot_at(const struct stream *stream, double t)
{
    return blend(blend(stream->knots[0], stream->knots[1], t), blend(stream->knots[1], stream->knots[2], t), t);
}

/* Slides along the tangent toward the point, which converges for points close to the curve: the only ones lit. */
static struct stream_knot nearest_knot(const struct stream *stream, struct sky_point at)
{
    static const double step = 0.01;
    double t = 0.5;
    for (int i = 0; i < 6; i++) {
        struct sky_point here = knot_at(stream, t).at, next = knot_at(stream, t + step).at;
        double dx = next.x - here.x, dy = next.y - here.y;
        t += step * ((at.x - here.x) * dx + (at.y - here.y) * dy) / (dx * dx + dy * dy);
        t = CLAMP(t, 0, 1);
    }
    return knot_at(stream, t);
}

void stream_emit(const struct stream *stream, uint64_t seed, struct sky_point at, struct line_set *spectrum)
{
    struct stream_knot knot = nearest_knot(stream, at);
    double offset = gas_distance(at, knot.at) / knot.width;
    if (offset > 5)
        return;
    vec3 place = vec3_of(at.x * stream->detail, at.y * stream->detail, 0);
    offset = MAX(0, offset + 0.35 * random_field(random_bits(seed, SEED_MEANDER), vec3_scale(place, 0.6), 2));
    double clumps = gas_clumps(random_field(random_bits(seed, SEED_CLUMPS), place, 3), stream->clumpiness);
    double turbulence = 0.6 * random_field(random_bits(seed, SEED_TURBULENCE), place, 2);
    line_set_add(spectrum, (struct line){.brightness = knot.brightness * gas_bell(offset, 1) * clumps,
                                         .velocity_kms = knot.velocity_kms + turbulence * stream->dispersion_kms,
                                         .dispersion_kms = stream->dispersion_kms});
}

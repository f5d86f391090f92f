// The spot that each star makes in one view: four Gaussians, for its core and the glare around it.

#include "held.glsl"
#include "sweep.glsl"
#include "line.glsl"
#include "scenery_depth.glsl"

layout(binding = LIST_UNIT) uniform samplerBuffer stars;
layout(binding = 0, std430) writeonly buffer Spots {
    vec4 spots[]; // four for each star, then a ball around each batch; shaders/scenery_stars.glsl reads them
};
HELD(float, exposure_stops);
HELD(float, star_size_deg);
uniform float white_magnitude;       // the absolute one of a star that, one scene unit away, has a flux of 1
uniform float least_size;            // a Gaussian's sigma, in radians
uniform float parallel_distance;     // where rays are parallel, the distance at which angles are taken; else 0
uniform vec3 parallel_direction;

const vec4 SIZES = vec4(1, 2.4, 6, 16), SHARES = vec4(0.56, 0.2, 0.14, 0.1);
// A spot's size goes as this power of its flux.
const float BLEEDING = 0.22;
// A third of the first step above black.
const float FAINTEST = 1e-4;

// What a spot puts on the screen, whose white cuts off its peak; and back.
vec4 shown_of(vec4 peaks)
{
    return min(peaks, 1) + log(max(peaks, 1));
}

vec4 peaks_of(vec4 shown)
{
    return min(shown, 1) * exp(max(shown - 1, 0));
}

// Returns the ball outside which the spot is too faint to see. Its radius is negative if all of it is.
vec4 store_spot(int star)
{
    vec4 coarse = texelFetch(stars, 3 * star);
    vec3 position = from_origin(coarse.xyz, texelFetch(stars, 3 * star + 1).xyz);
    float distance = max(length(position), 1e-12);
    bool is_parallel = parallel_distance > 0;
    vec3 direction = is_parallel ? parallel_direction : position / distance;
    float path = dot(position, direction);
    float flux = exp2(exposure_stops + min(0.4 * log2(10.0) * (white_magnitude - coarse.w) - 2 * log2(distance), 40));
    if (flux > FAINTEST)
        flux *= exp(-optical_depth(position - path * direction, direction, path, log(flux / FAINTEST)).a);

    float base_size = radians(star_size_deg);
    vec4 own_sizes = SIZES * base_size * pow(max(flux, 1), BLEEDING), sizes = max(own_sizes, least_size);
    vec4 peaks = flux * SHARES * (base_size * base_size) / (own_sizes * own_sizes);
    // A spot that is widened to fit the pixels shows as much light as it would in a larger picture.
    peaks = peaks_of(shown_of(peaks) * own_sizes * own_sizes / (sizes * sizes));
    sizes *= is_parallel ? parallel_distance : distance;
    vec4 reaches = sizes * sqrt(2 * log(max(peaks / FAINTEST, 1)));
    vec4 ball = vec4(position, peaks.x > FAINTEST ? max(max(reaches.x, reaches.y), max(reaches.z, reaches.w)) : -1e30);
    spots[4 * star] = ball;
    spots[4 * star + 1] = peaks;
    spots[4 * star + 2] = -0.5 / log(2.0) / (sizes * sizes);
    spots[4 * star + 3] = texelFetch(stars, 3 * star + 2);
    return ball;
}

shared vec4 balls[gl_WorkGroupSize.x];

vec4 ball_around(uint first)
{
    vec3 low = vec3(1e30), high = vec3(-1e30);
    for (uint i = first; i < first + STAR_BATCH; i++) {
        low = min(low, balls[i].xyz - balls[i].w);
        high = max(high, balls[i].xyz + balls[i].w);
    }
    return low.x <= high.x ? vec4((low + high) / 2, 0.501 * distance(low, high)) : vec4(0, 0, 0, -1e30);
}

void main()
{
    int star;
    bool exists = sweep_item(star);
    balls[gl_LocalInvocationIndex] = exists ? store_spot(star) : vec4(0, 0, 0, -1e30);
    barrier();
    if (exists && star % STAR_BATCH == 0)
        spots[4 * sweep_items.y + star / STAR_BATCH] = ball_around(gl_LocalInvocationIndex);
}

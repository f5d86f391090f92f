// The spot that each star makes in one view: three Gaussians, for its core and the glare around it.

#include "held.glsl"
#include "sweep.glsl"
#include "line.glsl"
#include "scenery_depth.glsl"

layout(binding = LIST_UNIT) uniform samplerBuffer stars;
layout(binding = 0, std430) writeonly buffer Spots {
    vec4 spots[]; // as shaders/scenery_stars.glsl reads them
};
uniform float given_exposure;
uniform float white_magnitude;        // the absolute one of a star that, one scene unit away, has a flux of 1
uniform float base_size, least_size; // a Gaussian's sigma, in radians
uniform float parallel_distance;     // where rays are parallel, the distance at which angles are taken; else 0
uniform vec3 parallel_direction;

const vec3 SIZES = vec3(1, 3.5, 12), SHARES = vec3(0.86, 0.1, 0.04);
// A spot's size goes as this power of its flux.
const float BLEEDING = 0.25;
// A third of the first step above black.
const float FAINTEST = 1e-4;

// What a spot puts on the screen, whose white cuts off its peak; and back.
vec3 shown_of(vec3 peaks)
{
    return min(peaks, 1) + log(max(peaks, 1));
}

vec3 peaks_of(vec3 shown)
{
    return min(shown, 1) * exp(max(shown - 1, 0));
}

void main()
{
    int star;
    if (!sweep_item(star))
        return;
    vec4 coarse = texelFetch(stars, 3 * star);
    vec3 position = from_origin(coarse.xyz, texelFetch(stars, 3 * star + 1).xyz);
    float distance = max(length(position), 1e-12);
    bool is_parallel = parallel_distance > 0;
    vec3 direction = is_parallel ? parallel_direction : position / distance;
    float path = dot(position, direction);
    float flux = given_exposure * exp2(min(1.328771 * (white_magnitude - coarse.w) - 2 * log2(distance), 40));
    if (flux > FAINTEST)
        flux *= exp(-optical_depth(position - path * direction, direction, path, log(flux / FAINTEST)).a);

    vec3 own_sizes = SIZES * base_size * pow(max(flux, 1), BLEEDING), sizes = max(own_sizes, least_size);
    vec3 peaks = flux * SHARES * (base_size * base_size) / (own_sizes * own_sizes);
    // A spot that is widened to fit the pixels shows as much light as it would in a larger picture.
    peaks = peaks_of(shown_of(peaks) * own_sizes * own_sizes / (sizes * sizes));
    sizes *= is_parallel ? parallel_distance : distance;
    vec3 reaches = sizes * sqrt(2 * log(max(peaks / FAINTEST, 1)));
    spots[4 * star] = vec4(position, peaks.x > FAINTEST ? max(reaches.x, max(reaches.y, reaches.z)) : -1e30);
    spots[4 * star + 1] = vec4(peaks, 0);
    spots[4 * star + 2] = vec4(-0.7213475 / (sizes * sizes), 0);
    spots[4 * star + 3] = texelFetch(stars, 3 * star + 2);
}

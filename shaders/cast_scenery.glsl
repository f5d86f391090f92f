// The caster's pixel where the subject is scenery: emission and absorption through a list of volumes, and stars.

#include "scenery_volume.glsl"
#include "scenery_lights.glsl"
#if IS_LIT
#include "scenery_aerosol.glsl"
#endif
#if STARS
#include "scenery_stars.glsl"
#endif

HELD(float, exposure_stops);
float exposure = exp2(exposure_stops);
HELD(float, occlusion);

// A ray ends when less than this of what lies beyond would show.
const float LEAST_CLEARNESS = 1.0 / 2048;

struct Tally {
    vec3 light;
    float clearness;
    float paths; // at which the ray was stopped, each times the share that was
};

vec4 sample_at(Ray ray, Crossing crossing, Site site)
{
    vec4 medium = medium_at(crossing, site) * fade_at(path_of(crossing, site) * ray.metres);
    medium.a = extinction_of(medium, occlusion);
#if IS_LIT
    if (crossing.volume.is_aerosol)
        medium.rgb *= scattered_light(ray, site, path_of(crossing, site), crossing.volume.anisotropy);
#endif
    return medium;
}

// Exact for a uniform medium, however thick, so the length of a step does not change the brightness.
void tally_add(inout Tally tally, vec4 medium, float start, float length)
{
    float depth = medium.a * length;
    float escaping = mix((1 - exp(-depth)) / depth, 1 - depth * (0.5 - depth * (1.0 / 6)), depth < 0.05);
    float weight = tally.clearness * escaping;
    tally.light += medium.rgb * (weight * length);
    tally.clearness -= weight * depth;
    tally.paths += weight * depth * start;
}

bool tally_is_done(Tally tally)
{
    return tally.clearness * max(exposure, 1) < LEAST_CLEARNESS;
}

#include "scenery_march.glsl"

// Linear up to a half, and from there ever closer to white. As on film, a colour that is far too bright pales.
vec3 roll_off(vec3 light)
{
    light += 0.03 * max(max(light.r, max(light.g, light.b)) - 1, 0);
    return mix(light, 1 - 0.25 / max(light, 0.5), greaterThan(light, vec3(0.5)));
}

vec3 starlight = vec3(0);

bool cast_pixel(ivec2 pixel, bool skips)
{
    Ray ray = ray_through(pixel);
    Tally tally = Tally(vec3(0), 1, 0);
    march_scenery(tally, ray);
    float clearness = tally_is_done(tally) ? 0 : tally.clearness;
    vec3 light = exposure * tally.light;
    if (!ray_meets_solid)
        light += exposure * clearness * sky_toward(ray.direction) + starlight;
    float depth_m = tally.clearness < 1 ? tally.paths / (1 - tally.clearness) * ray.metres : 1e4;
    store_pixel(pixel, vec4(ray.enter < ray.leave ? roll_off(light) : vec3(0), 1 - clearness), depth_m);
    return true;
}

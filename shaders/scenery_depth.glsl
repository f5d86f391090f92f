// The optical depth along a ray through a scenery.

#include "scenery_volume.glsl"

HELD(float, occlusion);

struct Tally {
    vec4 depth; // of scattering in red, green and blue, then of extinction
    float most;
};

vec4 sample_at(Ray ray, Crossing crossing, Site site)
{
    vec4 medium = medium_at(crossing, site);
    return crossing.volume.is_aerosol ? medium : vec4(0, 0, 0, extinction_of(medium, occlusion));
}

void tally_add(inout Tally tally, vec4 medium, float start, float length)
{
    tally.depth += medium * length;
}

bool tally_is_done(Tally tally)
{
    return tally.depth.a >= tally.most;
}

#include "scenery_march.glsl"

// It stops soon after the extinction reaches `most`.
vec4 optical_depth(vec3 origin, vec3 direction, float distance, float most)
{
    Tally tally = Tally(vec4(0), most);
    march_scenery(tally, Ray(origin, direction, inverse_of(direction), 0, 0, distance));
    return tally.depth;
}

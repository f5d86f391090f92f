// The light of the stars along a ray. A spot falls off with the ray's distance from the star, so it is round to the eye
// and at the star's depth in every projection. The whole work group must call this: together its rays find the few
// stars that any of them comes near.

layout(binding = LIST_UNIT) uniform samplerBuffer spots;
uniform int star_count;

const int ROUND_STARS = 32 * 32;
shared uint spreads[2], near_words, near_stars[32];

// How far the group's rays differ from the one in its middle, in origin and in direction.
vec2 spread_around(Ray middle, Ray ray)
{
    if (gl_LocalInvocationIndex < 2u)
        spreads[gl_LocalInvocationIndex] = 0u;
    barrier();
    if (ray.origin != middle.origin)
        atomicMax(spreads[0], floatBitsToUint(distance(ray.origin, middle.origin)));
    atomicMax(spreads[1], floatBitsToUint(distance(ray.direction, middle.direction)));
    barrier();
    return uintBitsToFloat(uvec2(spreads[0], spreads[1]));
}

void find_near_stars(Ray middle, vec2 spread, int first)
{
    if (gl_LocalInvocationIndex < 32u)
        near_stars[gl_LocalInvocationIndex] = near_words = 0u;
    barrier();
    int count = min(star_count - first, ROUND_STARS);
    for (int i = int(gl_LocalInvocationIndex); i < count; i += GROUP_SIDE * GROUP_SIDE) {
        vec4 spot = texelFetch(spots, 4 * (first + i));
        vec3 offset = spot.xyz - middle.origin;
        float miss = distance(offset, middle.direction * max(dot(offset, middle.direction), 0));
        if (miss <= spot.w + spread.x + spread.y * (length(offset) + spread.x)) {
            atomicOr(near_stars[i >> 5], 1u << (i & 31));
            atomicOr(near_words, 1u << (i >> 5));
        }
    }
    barrier();
}

vec3 spot_along(Ray ray, int star)
{
    vec4 spot = texelFetch(spots, 4 * star);
    vec3 offset = spot.xyz - ray.origin;
    float path = dot(offset, ray.direction);
    vec3 miss = offset - ray.direction * path;
    float squared = dot(miss, miss);
    float light = dot(texelFetch(spots, 4 * star + 1).xyz, exp2(texelFetch(spots, 4 * star + 2).xyz * squared));
    bool shows = path > 0 && squared < spot.w * spot.w;
    return shows ? texelFetch(spots, 4 * star + 3).rgb * light * fade_at(path * ray.metres) : vec3(0);
}

vec3 starlight_along(Ray ray, Ray middle)
{
    vec2 spread = spread_around(middle, ray);
    vec3 light = vec3(0);
    for (int first = 0; first < star_count; first += ROUND_STARS) {
        find_near_stars(middle, spread, first);
        for (uint words = near_words; words != 0u; words &= words - 1u)
            for (uint stars = near_stars[findLSB(words)]; stars != 0u; stars &= stars - 1u)
                light += spot_along(ray, first + 32 * findLSB(words) + findLSB(stars));
        barrier();
    }
    return light;
}

// The light of the stars along a ray. A spot falls off with the ray's distance from the star, so it is round to the eye
// and at the star's depth in every projection. The whole work group must call this: together its rays find the few
// stars that any of them comes near.

layout(binding = LIST_UNIT) uniform samplerBuffer spots;
uniform int star_count;

// In one round each invocation looks at one batch of stars. A bit stands for each star, and one for each batch.
const int ROUND_BATCHES = GROUP_SIDE * GROUP_SIDE;
shared uint spreads[2], near_batches[ROUND_BATCHES / 32], near_stars[ROUND_BATCHES];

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

bool is_near(Ray middle, vec2 spread, vec4 ball)
{
    vec3 offset = ball.xyz - middle.origin;
    float miss = distance(offset, middle.direction * max(dot(offset, middle.direction), 0));
    return miss <= ball.w + spread.x + spread.y * (length(offset) + abs(ball.w) + spread.x) && ball.w > 0;
}

void find_near_stars(Ray middle, vec2 spread, int first_star)
{
    uint invocation = gl_LocalInvocationIndex, stars = 0u;
    if (invocation < ROUND_BATCHES / 32)
        near_batches[invocation] = 0u;
    barrier();
    int first = first_star + STAR_BATCH * int(invocation), count = min(star_count - first, STAR_BATCH);
    if (count > 0 && is_near(middle, spread, texelFetch(spots, 4 * star_count + first / STAR_BATCH)))
        for (int i = 0; i < count; i++)
            stars |= uint(is_near(middle, spread, texelFetch(spots, 4 * (first + i)))) << i;
    if (stars != 0u) {
        near_stars[invocation] = stars;
        atomicOr(near_batches[invocation / 32u], 1u << invocation % 32u);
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
    float light = dot(texelFetch(spots, 4 * star + 1), exp2(texelFetch(spots, 4 * star + 2) * squared));
    bool shows = path > 0 && squared < spot.w * spot.w;
    return shows ? texelFetch(spots, 4 * star + 3).rgb * light * fade_at(path * ray.metres) : vec3(0);
}

// `batches` has a bit for each, counted from `first_batch`, and is not 0.
vec3 batches_along(Ray ray, int first_star, int first_batch, uint batches)
{
    vec3 light = vec3(0);
    do {
        int batch = first_batch + findLSB(batches);
        uint stars = near_stars[batch];
        do
            light += spot_along(ray, first_star + STAR_BATCH * batch + findLSB(stars));
        while ((stars &= stars - 1u) != 0u);
    } while ((batches &= batches - 1u) != 0u);
    return light;
}

vec3 starlight_along(Ray ray, Ray middle)
{
    vec2 spread = spread_around(middle, ray);
    vec3 light = vec3(0);
    int first = 0, count = star_count;
    do {
        find_near_stars(middle, spread, first);
        int batch = 0;
        do {
            uint batches = near_batches[batch / 32];
            if (batches != 0u)
                light += batches_along(ray, first, batch, batches);
        } while ((batch += 32) < ROUND_BATCHES && first + batch * STAR_BATCH < count);
        barrier();
    } while ((first += ROUND_BATCHES * STAR_BATCH) < count);
    return light;
}

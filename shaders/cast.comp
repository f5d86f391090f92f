// The ray caster: marches each pixel's ray through one brick of a cube, or through the volumes of a scenery.

layout(local_size_x = GROUP_SIDE * GROUP_SIDE) in;

#include "held.glsl"
#include "fovea.glsl"
#include "line.glsl"
#include "pixel_to_ray.glsl"
#include "ray.glsl"

layout(binding = 0, rgba16f) uniform writeonly image2D colors;
layout(binding = 1, r32f) uniform writeonly image2D depths;
uniform bool writes_depth;
uniform ivec4 pixels; // the rectangle to cast: its first pixel, and one past its last
uniform bool has_tiles;

void store_pixel(ivec2 pixel, vec4 color, float depth_m)
{
    if (writes_depth)
        imageStore(depths, pixel, vec4(depth_m));
    imageStore(colors, pixel, color);
}

#include SUBJECT_FILE

// Neighbouring invocations take compact groups of pixels, whose rays mostly do the same work.
ivec2 pixel_of(uint invocation)
{
    uvec2 i = uvec2(invocation, invocation >> 1);
    return pixels.xy + ivec2(gl_WorkGroupID.xy * GROUP_SIDE + (i & 1u | i >> 1 & 2u | i >> 2 & 4u | i >> 3 & 8u));
}

#if RECASTS
shared uint missed[GROUP_SIDE * GROUP_SIDE], missed_count;
#endif

void main()
{
    uint invocation = gl_LocalInvocationIndex;
    ivec2 pixel = pixel_of(invocation);
#if STARS
    starlight = starlight_along(ray_through(pixel), ray_through(pixel_of(0u) + GROUP_SIDE / 2));
#endif
#if RECASTS
    // The few rays that miss are packed together, or each would hold up all that run in step with it.
    if (invocation == 0u)
        missed_count = 0u;
    barrier();
    if (all(lessThan(pixel, pixels.zw)) && !cast_pixel(pixel, has_tiles))
        missed[atomicAdd(missed_count, 1u)] = invocation;
    barrier();
    if (invocation < missed_count)
        cast_pixel(pixel_of(missed[invocation]), false);
#else
    if (all(lessThan(pixel, pixels.zw)))
        cast_pixel(pixel, has_tiles);
#endif
}

// The ray caster: marches each pixel's ray through one brick of one volume.

layout(local_size_x = 64) in;

#if STEP_VARIES
uniform float step_length;
uniform vec3 voxels_per_texel;
#define STEP step_length
#else
#define STEP 1.0
#endif

#include "fovea.glsl"
#include "ray.glsl"
#include "sample.glsl"
#include "filter.glsl"
#include "color.glsl"
#if RATIO == RATIO_RAY
#include "transfer_ratio.glsl"
#elif TRANSFER == TRANSFER_AVIP
#include "transfer_avip.glsl"
#elif TRANSFER == TRANSFER_MEAN
#include "transfer_mean.glsl"
#elif TRANSFER == TRANSFER_MIP || TRANSFER == TRANSFER_MIN
#include "transfer_peak.glsl"
#else
#include "transfer_first.glsl"
#endif
#include "tiles.glsl"
#include "intervals.glsl"
#include "srgb.glsl"

layout(binding = 0, rgba16f) uniform writeonly image2D colors;
layout(binding = 1, r32f) uniform writeonly image2D depths;
uniform bool writes_depth;
uniform ivec4 pixels;     // the rectangle to cast: its first pixel, and one past its last
uniform ivec2 tile_origin;
uniform float nearest_beyond;

#if CARRIES
// Each ray's state, and its colour on the slice plane, from one brick to the next.
layout(binding = 2, rgba32f) uniform image2DArray states;
uniform vec3 brick_low, brick_high;
uniform vec3 hole_low, hole_high;
uniform int hole_side; // -1 draws only what is before the hole, 1 only what is after it
uniform bool resolves;
#endif

// Sample i lies at enter + (i + 0.5) * STEP however the ray reaches it, so neither skipping nor bricks move it.
float path_of(Ray ray, float index)
{
    return ray.enter + (index + 0.5) * STEP;
}

float index_at(Ray ray, float path)
{
    return ceil((path - ray.enter) / STEP - 0.5);
}

void march(inout vec4 state, Ray ray, float first, float end, float voxels)
{
    // The window fills during the first steps, which add nothing.
    for (float index = first - 2 * BOX_REACH; index < end && !transfer_is_done(state); index++) {
        float path = path_of(ray, index);
#if SEEKS_PEAKS
        // A line can be one channel wide, so a step that crosses a channel is sampled there.
        float channel = ray.origin.z + ray.direction.z * path;
        float move = (roundEven(channel) - channel) * ray.inverse.z;
        path += abs(move) <= 0.5 * STEP ? move : 0;
#endif
        window_push(read_at(ray_point(ray, BOX_REACH > 0 ? path_of(ray, index + BOX_REACH) : path)));
        Sample gas = filter_reading(window_mean(), ray_point(ray, path));
        gas.kept = gas.kept && (BOX_REACH == 0 || index >= first);
        transfer_add(state, ray, path, gas, voxels);
    }
}

// `owned` is the stretch of path that belongs to this brick.
void cast_ray(inout vec4 state, Ray ray, vec2 owned, ivec2 pixel)
{
#if STEP_VARIES
    float voxels = STEP * length(ray.direction * voxels_per_texel);
#else
    const float voxels = 1;
#endif
    float steps = max(ray.leave - ray.enter, 0) / STEP, whole_steps = floor(steps);
    float first = max(index_at(ray, owned.x), 0), limit = index_at(ray, owned.y);
    float end = min(limit, WEIGHS_PATH != 0 ? whole_steps : ceil(steps));
    vec4 before = state;

    Intervals intervals = intervals_start(pixel - tile_origin);
    for (float next = first; intervals_remain(intervals) && next < end && !transfer_is_done(state);) {
        vec2 span = intervals_next(intervals);
        float from = max(next, index_at(ray, span.x)), to = min(end, index_at(ray, span.y));
#if GRADES
        float far = clamp(index_at(ray, nearest_beyond), from, max(from, to));
        march(state, ray, from, far, voxels);
        interpolates = false;
        march(state, ray, far, to, voxels);
        interpolates = true;
#else
        march(state, ray, from, from < to ? to : from - 2 * BOX_REACH, voxels);
#endif
        next = max(next, to);
    }
#if WEIGHS_PATH
    if (whole_steps >= first && whole_steps < min(limit, steps))
        march(state, ray, whole_steps, whole_steps + 1, voxels * (steps - whole_steps));
#endif
#ifdef TRANSFER_POLISHES
    if (state != before)
        transfer_polish(state, ray);
#endif
}

#if SLICES
uniform vec4 slice_plane;

// Shortens the ray to the gas that is drawn with the plane, and paints the plane if it is in this brick.
void cut_by_slice(inout Ray ray, vec2 owned, inout vec4 plane_color)
{
    float approach = dot(slice_plane.xyz, ray.direction);
    float path = abs(approach) > 1e-7 ? (slice_plane.w - dot(slice_plane.xyz, ray.origin)) / approach : 1e30;
    bool hits = path >= ray.enter && path <= ray.leave;
    if (hits && path >= owned.x && path < owned.y) {
        vec3 point = ray_point(ray, path);
        Sample gas = filter_reading(read_at(point), point);
        plane_color = vec4(gas.kept ? paint(gas.value, point).rgb * fade_at(path * ray.metres) : vec3(0), 1);
    }
    if (SLICE_VOLUME == SLICE_VOLUME_ALL)
        ray.leave = hits ? path : ray.leave;
    else if (SLICE_VOLUME == SLICE_VOLUME_NONE || path >= ray.enter || path < 0)
        ray.leave = ray.enter;
}
#endif

// Neighbouring invocations take compact groups of pixels, whose rays mostly do the same work.
ivec2 pixel_of_invocation()
{
    uint i = gl_LocalInvocationIndex;
    uvec2 in_group = uvec2((i & 1u) | (i >> 1 & 2u) | (i >> 2 & 4u), (i >> 1 & 1u) | (i >> 2 & 2u) | (i >> 3 & 4u));
    return pixels.xy + ivec2(gl_WorkGroupID.xy * 8u + in_group);
}

void main()
{
    ivec2 pixel = pixel_of_invocation();
    if (any(greaterThanEqual(pixel, pixels.zw)))
        return;
    Ray ray = ray_through(pixel);
    float depth_m = (ray.enter + ray.leave) / 2 * ray.metres;
    vec4 state = vec4(0), plane_color = vec4(0);
    vec2 owned = vec2(0, 1e30);
#if CARRIES
    owned = ray_span(ray, brick_low, brick_high);
    state = imageLoad(states, ivec3(pixel, 0));
    if (SLICES != 0)
        plane_color = imageLoad(states, ivec3(pixel, 1));
    vec2 hole = ray_span(ray, hole_low, hole_high);
    hole = hole.x < hole.y ? hole : vec2(1e30);
    owned = vec2(hole_side > 0 ? max(owned.x, hole.y) : owned.x, hole_side < 0 ? min(owned.y, hole.x) : owned.y);
    if (resolves)
        owned = vec2(0, -1);
#endif
#if SLICES
    cut_by_slice(ray, owned, plane_color);
#endif
    cast_ray(state, ray, owned, pixel);
#if CARRIES
    if (!resolves) {
        imageStore(states, ivec3(pixel, 0), state);
        if (SLICES != 0)
            imageStore(states, ivec3(pixel, 1), plane_color);
        return;
    }
#endif
    float gas_depth_m = depth_m;
    vec4 color = transfer_color(state, ray, gas_depth_m);
    if (writes_depth)
        imageStore(depths, pixel, vec4(color.a > 0 ? gas_depth_m : depth_m));
    color += plane_color * (1 - color.a);
    imageStore(colors, pixel, vec4(srgb_decode(color.rgb), color.a));
}

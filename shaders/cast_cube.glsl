// The caster's pixel where the subject is a cube: its ray through one brick.

#if STEP_VARIES
HELD(float, step_length);
uniform vec3 voxels_per_texel;
#define STEP step_length
#else
#define STEP 1.0
#endif

#include "sample.glsl"
#include "mask.glsl"
#include "filter.glsl"
#include "color.glsl"
#include "shade.glsl"
#include TRANSFER_FILE
#include "tiles.glsl"
#include "intervals.glsl"
#include "srgb.glsl"
#if SHELLS
#include "shells.glsl"
#endif

layout(binding = 6) uniform usamplerBuffer gas_tile_masks;
uniform ivec2 tile_origin;
uniform float nearest_beyond;
uniform float floor_rank;

#if CARRIES
// Each ray's state, its colour on the slice plane and its shells, from one brick to the next.
layout(binding = 2, rgba32f) uniform image2DArray states;
uniform vec3 brick_low, brick_high;
uniform vec3 hole_low, hole_high;
uniform int hole_side; // -1 draws only what is before the hole, 1 only what is after it
uniform vec3 heading;  // render/sight.h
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

#if BOX_SAMPLES > 1
#include "march_box.glsl"
#else
// Visits a run of samples, as far as it lies within the limits. Returns the first sample that is left.
float march(inout vec4 state, Ray ray, vec2 run, vec2 limits, float voxels)
{
    float index = max(run.x, limits.x), end = min(run.y, limits.y);
    if (index >= end || transfer_is_done(state))
        return index;
    // Runs are short, and with its test at the top a loop costs some drivers one more turn.
    do {
        float path = path_of(ray, index);
#if SEEKS_PEAKS
        // A line can be one channel wide, so a step that crosses a channel is sampled there.
        float channel = ray.origin.z + ray.direction.z * path;
        float move = (roundEven(channel) - channel) * ray.inverse.z;
        path += abs(move) <= 0.5 * STEP ? move : 0;
#endif
        vec3 point = ray_point(ray, path);
        transfer_add(state, ray, path, filter_reading(read_at(point), point), voxels);
    } while (++index < end && !transfer_is_done(state));
    return index;
}
#endif

// `owned` is the stretch of path that belongs to this brick. Returns false if skipping may have missed the ray's peak.
bool cast_ray(inout vec4 state, Ray ray, vec2 owned, ivec2 pixel, bool skips)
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

    Intervals intervals = intervals_start(gas_tile_masks, pixel - tile_origin, skips);
    vec2 run = vec2(-1e9);
    float next = first;
    if (intervals_remain(intervals) && next < end && !transfer_is_done(state)) do {
        vec2 span = intervals_next(gas_tile_masks, intervals);
        run = vec2(index_at(ray, span.x), index_at(ray, span.y));
#if GRADES
        next = march(state, ray, run, vec2(next, min(end, index_at(ray, nearest_beyond))), voxels);
        interpolates = false;
#endif
        next = march(state, ray, run, vec2(next, end), voxels);
        interpolates = true;
    } while (intervals_remain(intervals) && next < end && !transfer_is_done(state));
#if WEIGHS_PATH
    bool may_hold_gas = run.y + BOX_REACH > whole_steps || intervals_remain(intervals);
    if (may_hold_gas && whole_steps >= first && whole_steps < min(limit, steps))
        march(state, ray, whole_steps + vec2(-1e9, 1e9), whole_steps + vec2(0, 1), voxels * (steps - whole_steps));
#endif
#if RECASTS
    if (skips && first < end && (state.w == 0 || state.x < floor_rank))
        return false;
#endif
#ifdef TRANSFER_POLISHES
    if (state != before)
        transfer_polish(state, ray);
#endif
    return true;
}

#if SLICES
uniform vec4 slice_plane;

// Shortens the ray to the gas that is drawn with the plane, and paints the plane if it is in this brick.
void cut_by_slice(inout Ray ray, vec2 owned, ivec2 pixel, inout vec4 plane_color)
{
    float approach = dot(slice_plane.xyz, ray.direction);
    float path = abs(approach) > 1e-7 ? (slice_plane.w - dot(slice_plane.xyz, ray.origin)) / approach : 1e30;
    bool hits = path >= ray.enter && path <= ray.leave;
    if (hits && path >= owned.x && path < owned.y) {
        vec3 point = ray_point(ray, path);
        Sample gas = filter_reading(read_at(point), point);
        float line = SHELLS != 0 ? max(0.85 * distance(point, ray_point(ray_through(pixel + 1), path)), 0.08) : 0;
        vec3 color = mask_on_plane(gas.kept ? paint(gas.value, point).rgb : vec3(0), point, slice_plane.xyz, line);
        plane_color = vec4(color * fade_at(path * ray.metres), 1);
    }
    if (SLICE_VOLUME == SLICE_VOLUME_ALL)
        ray.leave = hits ? path : ray.leave;
    else if (SLICE_VOLUME == SLICE_VOLUME_NONE || path >= ray.enter || path < 0)
        ray.leave = ray.enter;
}
#endif

// Returns false, having stored nothing, if the pixel has to be cast again without skipping.
bool cast_pixel(ivec2 pixel, bool skips)
{
    Ray ray = ray_through(pixel);
    float depth_m = (ray.enter + ray.leave) / 2 * ray.metres;
    vec4 state = vec4(0), plane_color = vec4(0), shell = vec4(0);
    vec2 owned = vec2(0, 1e30);
#if CARRIES
    owned = ray_span(ray, brick_low, brick_high);
    state = imageLoad(states, ivec3(pixel, 0));
    if (SLICES != 0)
        plane_color = imageLoad(states, ivec3(pixel, 1));
    if (SHELLS != 0)
        shell = imageLoad(states, ivec3(pixel, 2));
    vec2 hole = ray_span(ray, hole_low, hole_high);
    hole = hole.x < hole.y ? hole : vec2(1e30);
    owned = vec2(hole_side > 0 ? max(owned.x, hole.y) : owned.x, hole_side < 0 ? min(owned.y, hole.x) : owned.y);
    if (resolves || any(lessThan(ray.inverse * heading, vec3(0))))
        owned = vec2(0, -1);
#endif
#if SLICES
    cut_by_slice(ray, owned, pixel, plane_color);
#endif
    if (MASK != MASK_ONLY && !cast_ray(state, ray, owned, pixel, skips))
        return false;
#if SHELLS
    cast_shells(shell, ray, owned, pixel - tile_origin);
#endif
#if CARRIES
    if (!resolves) {
        imageStore(states, ivec3(pixel, 0), state);
        if (SLICES != 0)
            imageStore(states, ivec3(pixel, 1), plane_color);
        if (SHELLS != 0)
            imageStore(states, ivec3(pixel, 2), shell);
        return true;
    }
#endif
    float gas_depth_m = depth_m;
    vec4 color = transfer_color(state, ray, gas_depth_m);
#if MASK == MASK_ONLY
    gas_depth_m = shell.a;
    color = vec4(shell.rgb, shell.a > 0);
#endif
    depth_m = color.a > 0 ? gas_depth_m : depth_m;
#if MASK == MASK_OUTLINE
    color = shell + color * (1 - shell.a);
#endif
    color += plane_color * (1 - color.a);
    store_pixel(pixel, vec4(srgb_decode(color.rgb), color.a), depth_m);
    return true;
}

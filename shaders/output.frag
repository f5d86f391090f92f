// The output pass: dissolve, overlay, dimming, warp, blend, stereo packing, encoding and dither.

#include "fovea.glsl"
#include "srgb.glsl"

layout(binding = 0) uniform sampler2D casts[2];
layout(binding = 2) uniform sampler2D previous_casts[2];
layout(binding = 4) uniform sampler2D overlays[2];
layout(binding = 6) uniform sampler2D warp; // venue/warp.h
uniform vec4 to_pixel;     // from the target's pixel to the output's, before it is mirrored: scale, then offset
uniform vec2 eye_pixels;   // the size of one eye's part of the output
uniform vec2 second_start; // where the right eye's part is, or the left's if they are stacked
uniform bool is_stacked;
uniform vec2 interleave;   // 1 along each axis on which the eyes take turns
uniform mat3 eye_colors[2];
uniform vec4 picture_part; // from a place in the view to one in the picture: scale, then offset
uniform vec4 cast_part;    // how much of the casts' textures is in use, and the centre of the last texel that is
uniform bool follows_mesh;
uniform float previous_mix, dimmer, gamma, dither;

layout(location = 0) out vec4 result;

vec4 warp_at(vec2 place)
{
    vec2 nodes = textureSize(warp, 0);
    return textureLod(warp, (place * (nodes - 1) + 0.5) / nodes, 0);
}

vec3 light_at(sampler2D current, sampler2D previous, sampler2D overlay, vec2 place)
{
#if WARPS
    place = follows_mesh ? warp_at(place).xy : place;
#endif
    vec2 position = place * picture_part.xy + picture_part.zw;
    vec2 in_cast = min(cast_from_view(position) * cast_part.xy, cast_part.zw);
    vec3 light = textureLod(current, in_cast, 0).rgb;
#if DISSOLVES
    light = mix(light, textureLod(previous, in_cast, 0).rgb, previous_mix);
#endif
#if OVERLAYS
    vec4 marks = textureLod(overlay, position, 0);
    light = light * (1 - marks.a) + marks.rgb;
#endif
    return light;
}

vec3 light_of(sampler2D current, sampler2D previous, sampler2D overlay, vec2 pixel)
{
    vec3 light = vec3(0);
    for (int i = 0; i < SAMPLES * SAMPLES; i++) {
        vec2 within = (vec2(i % SAMPLES, i / SAMPLES) + 0.5) / SAMPLES - 0.5;
        light += light_at(current, previous, overlay, (pixel + within) / eye_pixels);
    }
    return light * (dimmer / (SAMPLES * SAMPLES));
}

vec3 packed_light(vec2 pixel, bool is_second)
{
    bool is_right = false;
#if PACKING == PACK_COLORS
    vec3 left = light_of(casts[0], previous_casts[0], overlays[0], pixel);
    vec3 right = light_of(casts[1], previous_casts[1], overlays[1], pixel);
    return clamp(eye_colors[0] * left + eye_colors[1] * right, 0, 1);
#elif PACKING == PACK_INTERLEAVED
    // The top left pixel is the left eye's.
    is_right = (int(dot(floor(vec2(pixel.x, eye_pixels.y - pixel.y)), interleave)) & 1) == 1;
#elif PACKING == PACK_HALVES
    // An odd size leaves a spare line between the eyes.
    if (any(greaterThan(pixel, eye_pixels)))
        return vec3(0);
    is_right = is_second != is_stacked;
#endif
    if (is_right)
        return light_of(casts[1], previous_casts[1], overlays[1], pixel);
    return light_of(casts[0], previous_casts[0], overlays[0], pixel);
}

// Shares are of the light that the projector emits. A blackout is as dark as it can be, even if unevenly so.
vec3 blended(vec3 light, vec2 pixel)
{
    vec4 node = warp_at(pixel / eye_pixels);
    if (node.w < -1e-3)
        return vec3(0);
    float gain = node.z, lift = max(node.w, 0) * min(20 * dimmer, 1);
    if (gamma == 0)
        return gain * light + lift;
    vec3 emitted = gain * pow(max(srgb_encode(light), 1e-12), vec3(gamma)) + lift;
    return srgb_decode(pow(max(emitted, 1e-30), vec3(1 / gamma)));
}

void main()
{
    vec2 pixel = gl_FragCoord.xy * to_pixel.xy + to_pixel.zw;
    bool is_second = all(greaterThanEqual(pixel, second_start));
    pixel -= is_second ? second_start : vec2(0);
    vec3 light = packed_light(pixel, is_second);
#if WARPS
    light = blended(light, pixel);
#endif
#if ENCODES
    // Less than half a code either way, so black and every other exact code stay as they are. The pattern is the
    // same in both eyes.
    light = srgb_encode(light) + dither * 0.8 * (fract(dot(pixel, vec2(0.7548777, 0.5698403))) - 0.5);
#endif
    result = vec4(light, 1);
}

// The output pass: dissolve, overlay, dimming, stereo packing, encoding and dither.

#include "fovea.glsl"
#include "srgb.glsl"

layout(binding = 0) uniform sampler2D casts[2];
layout(binding = 2) uniform sampler2D previous_casts[2];
layout(binding = 4) uniform sampler2D overlays[2];
uniform vec2 eye_pixels;   // the size of one eye's part of the target
uniform vec2 second_start; // where the right eye's part is, or the left's if they are stacked
uniform vec2 picture_part; // how much of the picture fits, about its centre
uniform vec4 cast_part;    // how much of the casts' textures is in use, and the centre of the last texel that is
uniform float previous_mix, dimmer;

layout(location = 0) out vec4 result;

vec3 light_of(sampler2D current, sampler2D previous, sampler2D overlay, vec2 pixel)
{
    vec2 position = (pixel / eye_pixels - 0.5) * picture_part + 0.5;
    vec2 in_cast = min(cast_from_view(position) * cast_part.xy, cast_part.zw);
    vec3 light = textureLod(current, in_cast, 0).rgb;
#if DISSOLVES
    light = mix(light, textureLod(previous, in_cast, 0).rgb, previous_mix);
#endif
#if OVERLAYS
    vec4 marks = textureLod(overlay, position, 0);
    light = light * (1 - marks.a) + marks.rgb;
#endif
    return light * dimmer;
}

vec3 packed_light(vec2 pixel)
{
#if PACKING == STEREO_ANAGLYPH
    // The red eye gets the left picture's brightness, so that blue gas does not vanish from it.
    vec3 left = light_of(casts[0], previous_casts[0], overlays[0], pixel);
    vec3 right = light_of(casts[1], previous_casts[1], overlays[1], pixel);
    const vec3 LUMA = vec3(0.3, 0.55, 0.15);
    return vec3(dot(left, LUMA), mix(right.gb, right.rr, LUMA.r));
#elif PACKING == STEREO_OFF
    return light_of(casts[0], previous_casts[0], overlays[0], pixel);
#else
    bool is_second = all(greaterThanEqual(pixel, second_start));
    pixel -= is_second ? second_start : vec2(0);
    // An odd size leaves a spare line between the eyes.
    if (any(greaterThan(pixel, eye_pixels)))
        return vec3(0);
    if (is_second == (PACKING == STEREO_SIDE_BY_SIDE))
        return light_of(casts[1], previous_casts[1], overlays[1], pixel);
    return light_of(casts[0], previous_casts[0], overlays[0], pixel);
#endif
}

void main()
{
    vec3 light = packed_light(gl_FragCoord.xy);
#if ENCODES
    // Less than half a code either way, so black and every other exact code stay as they are. The pattern is the
    // same in both eyes.
    vec2 in_eye = gl_FragCoord.xy - (all(greaterThanEqual(gl_FragCoord.xy, second_start)) ? second_start : vec2(0));
    float dither = 0.8 * (fract(dot(in_eye, vec2(0.7548777, 0.5698403))) - 0.5);
    light = srgb_encode(light) + dither / 255;
#endif
    result = vec4(light, 1);
}

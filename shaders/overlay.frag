// The overlay's lines, glyphs and patches, in linear light, premultiplied.

#include "gas.glsl"

layout(binding = 0) uniform sampler2D atlas;
layout(binding = 1) uniform sampler1D colormap;
layout(binding = 5) uniform sampler2D card_image;
uniform bool fades, draws_depth;
uniform vec4 pixel_to_place; // these two keep a fisheye's corners black
uniform float widest_place;

in vec4 ink;
in vec2 in_texture;
in float depth_m;
noperspective in float across;
flat in int paint, is_among_gas;

layout(location = 0) out vec4 result;

// One bilinear fetch covers a pixel of two texels. Four spread out to cover a larger one, on a panel far away.
float glyph_coverage(vec2 right, vec2 up)
{
    right *= 0.25 * clamp(length(right) / 2 - 1, 0, 1);
    up *= 0.25 * clamp(length(up) / 2 - 1, 0, 1);
    vec2 texel = 1.0 / textureSize(atlas, 0);
    float coverage = textureLod(atlas, (in_texture + right + up) * texel, 0).r +
                     textureLod(atlas, (in_texture + right - up) * texel, 0).r +
                     textureLod(atlas, (in_texture - right + up) * texel, 0).r +
                     textureLod(atlas, (in_texture - right - up) * texel, 0).r;
    // Blended in linear light, pale text on black would look bold and soft.
    return pow(coverage / 4, 1.45);
}

// Texels stay square when they are magnified, and their edges are smoothed over one pixel.
vec4 image_color(vec2 right, vec2 up)
{
    vec2 edge = round(in_texture), pixel = clamp(abs(right) + abs(up), 1e-3, 1);
    vec2 place = edge + clamp((in_texture - edge) / pixel, -0.5, 0.5);
    vec4 color = textureLod(card_image, place / textureSize(card_image, 0), 0);
    return vec4(color.rgb / max(color.a, 1e-3), color.a);
}

// From the middle of a marker's stroke, in its radii. The cross is open in the middle, like the others.
float marker_distance(vec2 p)
{
    if (paint == PAINT_RING)
        return abs(length(p) - 1);
    if (paint == PAINT_SQUARE)
        return abs(max(p.x, p.y) - 0.9);
    if (paint == PAINT_CROSS)
        return distance(p, vec2(clamp((p.x + p.y) / 2, 0.3, 0.9)));
    return abs(p.x + p.y - 1.2) * 0.7071;
}

// With a dark edge, which sets it off from bright gas.
vec4 marker_color(vec2 right, vec2 up)
{
    float pixel = sqrt((dot(right, right) + dot(up, up)) / 2), from_middle = marker_distance(abs(in_texture));
    float half_stroke = clamp(0.55 * pixel, paint == PAINT_RING ? 0.06 : 0.1, 0.2);
    float stroke = clamp((half_stroke - from_middle) / pixel + 0.5, 0, 1);
    float edge = 0.9 * clamp((half_stroke + 0.11 - from_middle) / pixel + 0.5, 0, 1), cover = max(stroke, edge);
    return vec4(ink.rgb * stroke / max(cover, 1e-3), ink.a * cover);
}

// A little shows through even opaque gas, so that the box keeps its shape.
float share_through_gas()
{
    ivec2 pixel = gas_texel();
    float alpha = texelFetch(gas_colors, pixel, 0).a;
    float behind = alpha > 0 ? smoothstep(1.0, 1.02, depth_m / max(texelFetch(gas_depths, pixel, 0).r, 1e-6)) : 0;
    return (1 - 0.9 * alpha * behind) * (fades ? smoothstep(0.1, 0.4, depth_m) : 1);
}

// Rays have ended at a solid, so all the gas that was cast there is in front of it.
vec3 behind_gas(vec3 encoded)
{
    vec4 gas = textureLod(gas_colors, gas_place(), 0);
    return srgb_decode(srgb_encode(gas.rgb) + (1 - 0.9 * gas_cover(gas)) * encoded);
}

void main()
{
    vec2 right = dFdx(in_texture), up = dFdy(in_texture);
    if (draws_depth) {
        result = vec4(depth_m);
        return;
    }
    float solid_m = solid_depth_m();
    bool is_on_solid = depth_m * SAME_DEPTH > solid_m;
    vec4 color = ink;
    if (paint == PAINT_LINE)
        color.a *= clamp(in_texture.y + 0.5 - abs(across), 0, 1);
    else if (paint == PAINT_GLYPH)
        color.a *= glyph_coverage(right, up);
    else if (paint == PAINT_COLORMAP)
        color.rgb = texelFetch(colormap, int(clamp(in_texture.x, 0, 1) * (textureSize(colormap, 0) - 1) + 0.5), 0).rgb;
    else if (paint == PAINT_IMAGE)
        color = image_color(right, up);
    else if (paint >= PAINT_RING)
        color = marker_color(right, up);
    if (is_among_gas != 0 && !is_on_solid)
        color.a *= share_through_gas();
    if (length(gl_FragCoord.xy * pixel_to_place.xy + pixel_to_place.zw) > widest_place ||
        depth_m > solid_m * SAME_DEPTH)
        color.a = 0;
    result = vec4(is_on_solid ? behind_gas(color.rgb) : srgb_decode(color.rgb), 1) * color.a;
}

// What has been cast at this pixel of a view, and the nearest solid thing there, at which its ray has ended.

#include "fovea.glsl"
#include "srgb.glsl"

layout(binding = 2) uniform sampler2D gas_colors;
layout(binding = 3) uniform sampler2D gas_depths;
layout(binding = 4) uniform sampler2D solid_depths;
uniform vec2 view_pixels;
uniform vec2 cast_part; // how much of the gas's textures is in use
uniform bool has_solids, gas_is_projected;

// Depths within this factor of each other are those of one surface.
const float SAME_DEPTH = 1.002;

vec2 gas_place()
{
    return cast_from_view(gl_FragCoord.xy / view_pixels) * cast_part;
}

ivec2 gas_texel()
{
    return ivec2(gas_place() * textureSize(gas_colors, 0));
}

float solid_depth_m()
{
    return has_solids ? texelFetch(solid_depths, ivec2(gl_FragCoord.xy), 0).r : 1e30;
}

// How much the gas hides of what is behind it. A projection is opaque even where it is black, so brightness stands in.
float gas_cover(vec4 gas)
{
    return gas_is_projected ? srgb_encode(vec3(max(gas.r, max(gas.g, gas.b)))).r : gas.a;
}

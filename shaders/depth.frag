// The depth of what an eye sees, as a compositor wants it.

#include "gas.glsl"

uniform vec2 planes_m; // near and far

void main()
{
    float depth_m = solid_depth_m();
    // Against the black sky even faint gas is what the eye follows.
    if (gas_cover(texelFetch(gas_colors, gas_texel(), 0)) > (depth_m < planes_m.y ? 0.5 : 0.02))
        depth_m = min(depth_m, texelFetch(gas_depths, gas_texel(), 0).r);
    gl_FragDepth = (1 - planes_m.x / clamp(depth_m, planes_m.x, planes_m.y)) / (1 - planes_m.x / planes_m.y);
}

// A factor on an eye's finished picture, and its opacity: the narrowed view, and the hole for the wrist panel's layer.

#include "gas.glsl"

uniform mat3 directions; // all in the eye's frame
uniform mat3 panel_axes;
uniform vec3 panel_middle;
uniform float panel_half_m, narrowing;

layout(location = 0) out vec4 result;

// The picture has the panel too. That copy stays at the rim and under gas, so the two need not meet exactly.
float panel_hole(vec3 direction)
{
    float depth_m = dot(panel_middle, panel_axes[2]) / dot(direction, panel_axes[2]);
    vec2 place = abs((direction * depth_m - panel_middle) * panel_axes).xy;
    bool is_seen = depth_m > 0 && max(place.x, place.y) < 0.98 * panel_half_m && solid_depth_m() * SAME_DEPTH > depth_m;
    return is_seen ? 1 - smoothstep(0.02, 0.2, gas_cover(textureLod(gas_colors, gas_place(), 0))) : 0;
}

void main()
{
    vec3 direction = directions * vec3(gl_FragCoord.xy, 1);
    float clear_deg = mix(70, 22, narrowing), off_axis_deg = degrees(atan(length(direction.xy)));
    float opacity = 1 - panel_hole(direction);
    result = vec4(vec3(opacity * (1 - smoothstep(clear_deg, clear_deg + 14, off_axis_deg))), opacity);
}

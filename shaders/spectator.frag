// One eye's finished picture, seen from the same place in another direction.

#include "srgb.glsl"

layout(binding = 0) uniform sampler2D eye;
uniform mat3 directions; // in the eye's frame
uniform vec4 eye_edges;  // tangents: left, bottom, right and top

layout(location = 0) out vec4 result;

vec3 light_at(vec2 offset)
{
    vec3 direction = directions * vec3(gl_FragCoord.xy + offset, 1);
    vec2 place = (direction.xy / -direction.z - eye_edges.xy) / (eye_edges.zw - eye_edges.xy);
    return direction.z < 0 && place == clamp(place, 0, 1) ? textureLod(eye, place, 0).rgb : vec3(0);
}

// Four samples, since a window is often smaller than an eye.
void main()
{
    vec3 sum = light_at(vec2(-0.25, -0.25)) + light_at(vec2(0.25, -0.25)) + light_at(vec2(-0.25, 0.25)) +
               light_at(vec2(0.25, 0.25));
    result = vec4(srgb_encode(sum / 4), 1);
}

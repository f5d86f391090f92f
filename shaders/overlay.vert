// The overlay's triangles, which are already projected (render/overlay/mesh.h).

layout(location = 0) in vec4 place;
layout(location = 1) in vec4 color;
layout(location = 2) in vec4 details;

out vec4 ink;
out vec2 in_texture;
out float depth_m;
noperspective out float across;
flat out int paint, is_among_gas;

void main()
{
    gl_Position = vec4(place.xy, 0, place.z);
    depth_m = place.w;
    ink = color;
    in_texture = details.xy;
    across = details.x;
    paint = int(details.z);
    is_among_gas = int(details.w);
}

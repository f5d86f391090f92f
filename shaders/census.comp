// Copies the spectra on a grid over the sky, so that the smoothed cube's statistics can be measured.

#include "sweep.glsl"
#include "voxel.glsl"

layout(binding = 0) uniform sampler3D source;
layout(binding = 0) writeonly buffer Values { float values[]; };
uniform ivec3 counts, first_texel;
uniform int stride;
uniform float blank;

void main()
{
    int item;
    if (!sweep_item(item))
        return;
    vec2 texel = voxel_at(source, first_texel + grid_cell(item, counts) * ivec3(stride, stride, 1));
    values[item - sweep_items.x] = texel.y == 0 ? blank : texel.x;
}

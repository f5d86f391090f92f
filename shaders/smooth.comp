// One axis of the separable Gaussian. Each invocation slides a window along a run of voxels.

#include "sweep.glsl"

layout(binding = 0) uniform sampler3D source;
layout(binding = 1) uniform sampler3D unsmoothed;
layout(binding = 0) uniform writeonly image3D result;
uniform ivec3 size, runs;
uniform ivec3 axis; // 1 along the axis, else 0
uniform float weights[REACH + 1];
uniform bool is_last;

void main()
{
    int item;
    if (!sweep_item(item))
        return;
    ivec3 start = grid_cell(item, runs) * (1 + axis * (RUN - 1));
    int along = start.x * axis.x + start.y * axis.y + start.z * axis.z;
    int side = size.x * axis.x + size.y * axis.y + size.z * axis.z;

    // (value * weight, weight); there is no weight beyond the edges.
    vec2 window[2 * REACH + 1];
    for (int i = -2 * REACH; i < min(RUN, side - along); i++) {
        int ahead = clamp(along + i + REACH, 0, side - 1);
        vec2 texel = texelFetch(source, start + axis * (ahead - along), 0).xy;
        for (int j = 0; j < 2 * REACH; j++)
            window[j] = window[j + 1];
        window[2 * REACH] = ahead == along + i + REACH ? vec2(texel.x, BLANKS != 0 ? texel.y : 1) : vec2(0);
        if (i < 0)
            continue;

        vec2 sum = window[REACH] * weights[0];
        for (int j = 1; j <= REACH; j++)
            sum += (window[REACH - j] + window[REACH + j]) * weights[j];
        ivec3 voxel = start + axis * i;
        // With only edges to allow for, renormalising each axis equals renormalising once at the end.
        if (BLANKS == 0)
            sum.x /= sum.y;
        else if (is_last)
            sum = texelFetch(unsmoothed, voxel, 0).y > 0 ? vec2(sum.x / sum.y, 1) : vec2(0);
        imageStore(result, voxel, vec4(sum, 0, 0));
    }
}

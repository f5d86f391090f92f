// One axis of the separable Gaussian. Each invocation slides a window along a run of voxels.

#include "held.glsl"
#include "sweep.glsl"
#include "voxel.glsl"

layout(binding = 0) uniform sampler3D source;
layout(binding = 1) uniform sampler3D unsmoothed;
layout(binding = 0) uniform writeonly image3D result;
HELD(ivec3, size);
uniform ivec3 runs;

const ivec3 axis = ivec3(AXIS == 0, AXIS == 1, AXIS == 2);
const float weights[] = {WEIGHTS};

// Between passes, a cube with blanks carries its weights along.
vec2 source_at(ivec3 place)
{
    return IS_FIRST != 0 || BLANKS == BLANKS_NONE ? voxel_at(source, place) : texelFetch(source, place, 0).xy;
}

void main()
{
    int item;
    if (!sweep_item(item))
        return;
    ivec3 start = grid_cell(item, runs) * (1 + axis * (RUN - 1));
    int along = start[AXIS], side = size[AXIS];

    // (value * weight, weight); there is no weight beyond the edges.
    vec2 window[2 * REACH + 1];
    for (int i = -2 * REACH; i < min(RUN, side - along); i++) {
        int ahead = clamp(along + i + REACH, 0, side - 1);
        vec2 texel = source_at(start + axis * (ahead - along));
        for (int j = 0; j < 2 * REACH; j++)
            window[j] = window[j + 1];
        window[2 * REACH] = ahead == along + i + REACH ? texel : vec2(0);
        if (i < 0)
            continue;

        vec2 sum = window[REACH] * weights[0];
        for (int j = 1; j <= REACH; j++)
            sum += (window[REACH - j] + window[REACH + j]) * weights[j];
        ivec3 voxel = start + axis * i;
        // With only edges to allow for, renormalising each axis equals renormalising once at the end.
        if (BLANKS == BLANKS_NONE)
            sum.x /= sum.y;
        else if (IS_LAST != 0)
            sum = voxel_at(unsmoothed, voxel).y > 0 ? vec2(sum.x / sum.y, 1) : vec2(0);
        imageStore(result, voxel, vec4(sum, 0, 0));
    }
}

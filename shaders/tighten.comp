// Shrinks each listed block to the box outside which no interpolated value can reach the threshold.
// A noise peak that barely passes leaves a box far smaller than a voxel, which most rays miss.

#include "held.glsl"
#include "sweep.glsl"
#include "voxel.glsl"
#include "blocks.glsl"

layout(binding = 0) buffer Boxes { uvec4 boxes[]; };
layout(binding = 1) buffer Totals { uint count, whole_count, bulk; };
uniform float sign_of_signal, threshold;
uniform float least_reach; // how far from a passing voxel samples pass however low its neighbours are

void main()
{
    int item;
    if (!sweep_item(item))
        return;
    ivec3 block = grid_cell(int(boxes[item].w), blocks);

    // The highest value in each of the block's planes, along each axis.
    vec3 highest[BLOCK + 1];
    for (int i = 0; i <= BLOCK; i++)
        highest[i] = vec3(-NOTHING);
    float reach = least_reach;
    for (int z = 0; z <= BLOCK; z++) {
        float in_plane = -NOTHING;
        for (int y = 0; y <= BLOCK; y++)
            for (int x = 0; x <= BLOCK; x++) {
                vec2 voxel = block_voxel(block, ivec3(x, y, z));
                float value = voxel.y > 0 ? sign_of_signal * voxel.x : -NOTHING;
                // Beside a blank, renormalising lets a voxel keep its full value across the cell.
                reach = voxel.y > 0 ? reach : 1;
                highest[x].x = max(highest[x].x, value);
                highest[y].y = max(highest[y].y, value);
                in_plane = max(in_plane, value);
            }
        for (int i = 0; i <= BLOCK; i++)
            highest[i].z = i == z ? in_plane : highest[i].z;
    }

    // Between two planes, no value exceeds the straight line between their highest values.
    vec3 low = vec3(BLOCK), high = vec3(0);
    for (int i = 0; i <= BLOCK; i++) {
        vec3 excess = highest[i] - threshold;
        vec3 back = clamp(excess / max(highest[i] - highest[max(i - 1, 0)], 1e-20), reach, 1);
        vec3 ahead = clamp(excess / max(highest[i] - highest[min(i + 1, BLOCK)], 1e-20), reach, 1);
        bvec3 passes = greaterThanEqual(excess, vec3(0));
        low = mix(low, min(low, i - back), passes);
        high = mix(high, max(high, i + ahead), passes);
    }
    // The margin allows for hardware whose interpolation weights have 8 bits.
    const float MARGIN = 1.0 / 128;
    low = block * BLOCK + max(low - MARGIN, 0);
    high = min(block * BLOCK + min(high + MARGIN, BLOCK), size - 1);
    boxes[item].xyz = uvec3(floor(low * BOX_UNITS)) | uvec3(ceil(high * BOX_UNITS)) << 16;
    vec3 swept = high - low + 1;
    if (all(greaterThan(swept, vec3(BLOCK + 0.9))))
        atomicAdd(whole_count, 1u);
    else
        atomicAdd(bulk, uint(min(swept.x * swept.y * swept.z, BLOCK * BLOCK * BLOCK)));
}

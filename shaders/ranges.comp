// The lowest and highest value in each block. Thresholds then only have to be compared with these.

#include "held.glsl"
#include "sweep.glsl"
#include "voxel.glsl"
#include "blocks.glsl"

layout(binding = 0) writeonly buffer Ranges { uint ranges[]; };

void main()
{
    int item;
    if (!sweep_item(item))
        return;
    ivec3 block = grid_cell(item, blocks);
    vec2 range = vec2(NOTHING, -NOTHING);
    for (int z = 0; z <= BLOCK; z++)
        for (int y = 0; y <= BLOCK; y++)
            for (int x = 0; x <= BLOCK; x++) {
                vec2 voxel = block_voxel(block, ivec3(x, y, z));
                if (voxel.y > 0)
                    range = vec2(min(range.x, voxel.x), max(range.y, voxel.x));
            }
    ranges[item] = packHalf2x16(range);
}

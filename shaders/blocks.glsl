// A block is BLOCK cells on a side, so it spans BLOCK + 1 voxels: every one that interpolation inside it can touch.

layout(binding = 0) uniform sampler3D source;
HELD(ivec3, size);
uniform ivec3 blocks;

const float NOTHING = 65504;

vec2 block_voxel(ivec3 block, ivec3 offset)
{
    return voxel_at(source, min(block * BLOCK + offset, size - 1));
}

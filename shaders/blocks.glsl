// A block is BLOCK cells on a side, so it spans BLOCK + 1 voxels: every one that interpolation inside it can touch.

layout(binding = 0) uniform sampler3D source;
uniform ivec3 size, blocks;

const float NOTHING = 65504;

// (value, 1), or (0, 0) for a blank.
vec2 block_voxel(ivec3 block, ivec3 offset)
{
    vec2 texel = texelFetch(source, min(block * BLOCK + offset, size - 1), 0).xy;
    return vec2(texel.x, BLANKS != 0 ? texel.y : 1);
}

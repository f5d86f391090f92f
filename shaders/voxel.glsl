// Whole voxels of a volume, as (value * weight, weight): (value, 1), or (0, 0) for a blank.

layout(binding = FOOTPRINT_UNIT) uniform sampler2D footprint;

vec2 voxel_at(sampler3D volume, ivec3 place)
{
    vec2 texel = texelFetch(volume, place, 0).xy;
    if (BLANKS == BLANKS_ON_SKY)
        texel.y = texelFetch(footprint, place.xy, 0).x;
    return vec2(texel.x, BLANKS == BLANKS_NONE ? 1 : texel.y);
}

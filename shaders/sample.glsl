// Reading voxels. A reading is (first cube's value, 1 if it is not blank, the same two for the second cube).

layout(binding = 0) uniform sampler3D first_cube;
layout(binding = 1) uniform sampler3D first_nearest;
layout(binding = 2) uniform sampler3D second_cube;
layout(binding = 3) uniform sampler3D second_nearest;
layout(binding = FOOTPRINT_UNIT) uniform sampler2D footprints[4]; // as the first four above
HELD(vec3, texture_scale);
HELD(vec3, texture_offset);

bool interpolates = true; // a constant wherever it is read, so that it costs nothing

vec3 texture_position(vec3 point)
{
#if CROPS
    point = clamp(point, crop_low + 0.5, crop_high - 0.5);
#endif
    return point * texture_scale + texture_offset;
}

// A cube with blanks stores value * weight, and the weight beside it or in its footprint. Dividing keeps blanks from
// dimming their neighbours, and asking the nearest voxel keeps the neighbours from spreading into them.
vec2 read_cube(sampler3D cube, sampler3D nearest, int blanks, sampler2D footprint, sampler2D nearest_footprint,
               vec3 position)
{
    vec2 texel = interpolates ? textureLod(cube, position, 0).xy : textureLod(nearest, position, 0).xy;
    if (blanks == BLANKS_NONE)
        return vec2(SIGN * texel.x, 1);
    if (blanks == BLANKS_ON_SKY)
        texel.y = interpolates ? textureLod(footprint, position.xy, 0).x : textureLod(nearest_footprint, position.xy, 0).x;
    float valid = texel.y;
    if (valid > 0 && valid < 1)
        valid = blanks == BLANKS_ON_SKY ? textureLod(nearest_footprint, position.xy, 0).x : textureLod(nearest, position, 0).y;
    return vec2(SIGN * valid * texel.x / max(texel.y, 0.1), valid);
}

vec4 read_at(vec3 point)
{
    vec3 position = texture_position(point);
    vec4 reading = vec4(read_cube(first_cube, first_nearest, FIRST_BLANKS, footprints[0], footprints[1], position), 0, 1);
#if RATIO != RATIO_OFF
    reading.zw = read_cube(second_cube, second_nearest, SECOND_BLANKS, footprints[2], footprints[3], position);
#endif
    return reading;
}

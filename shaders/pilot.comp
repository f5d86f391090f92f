// The highest and lowest value along each of a set of random rays through a brick.

#include "held.glsl"
#include "sweep.glsl"
#include "voxel.glsl"
#include "blocks.glsl"

layout(binding = 0) writeonly buffer Peaks { vec2 peaks[]; };

// An additive recurrence, which spreads its points evenly.
vec3 scattered(int index, vec3 steps)
{
    return fract(0.5 + index * steps);
}

void main()
{
    int item;
    if (!sweep_item(item))
        return;
    vec3 through = scattered(item, vec3(0.8986537, 0.8075785, 0.7257334));
    vec3 toward = scattered(item, vec3(0.6521831, 0.5860867, 0.5266890)) - 0.5 + 1e-4;
    vec3 step = toward / length(toward * size);
    vec3 to_near = min(-through / step, (1 - through) / step), to_far = max(-through / step, (1 - through) / step);
    vec2 highest = vec2(-NOTHING);
    for (float i = max(to_near.x, max(to_near.y, to_near.z)); i < min(to_far.x, min(to_far.y, to_far.z)); i++) {
        vec3 position = through + i * step;
        float value = textureLod(source, position, 0).x;
        if (voxel_at(source, clamp(ivec3(position * size), ivec3(0), size - 1)).y > 0)
            highest = max(highest, vec2(value, -value));
    }
    peaks[item] = highest;
}

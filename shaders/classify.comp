// Lists the blocks that hold a value between the thresholds.

#include "sweep.glsl"

layout(binding = 0) uniform usamplerBuffer ranges;
layout(binding = 0) writeonly buffer Boxes { uvec4 boxes[]; };
layout(binding = 1) buffer Totals { uint count; };
uniform vec2 thresholds; // as stored
uniform int capacity;

void main()
{
    int item;
    if (!sweep_item(item))
        return;
    vec2 range = unpackHalf2x16(texelFetch(ranges, item).x);
    if (range.x <= range.y && range.y >= thresholds.x && range.x <= thresholds.y) {
        uint slot = atomicAdd(count, 1u);
        if (slot < capacity)
            boxes[slot].w = item;
    }
}

// Marks, in every tile that a box covers, the slabs of path that it may occupy.

#include "held.glsl"
#include "sweep.glsl"
#include "tiles.glsl"
#include "fovea.glsl"
#include "point_to_pixel.glsl"

layout(binding = 0) uniform usamplerBuffer boxes;
layout(binding = 0) buffer Masks { uint masks[]; };

// All positions are relative to the eye.
uniform vec3 texture_origin;
uniform vec3 first_centre, last_centre; // of the texels that are shown; samples beyond them are clamped
uniform float overhang;                 // how far beyond them a ray reads
uniform float stray;                    // how far along the ray from its centre a step may be sampled
uniform vec2 cast_size;
uniform ivec4 pixels; // the rectangle that the tiles cover: its first pixel, and one past its last
uniform int most_fine_tiles, last_slab;

struct Box {
    vec3 centre, half_size;
};

// Each member but the last is from the least to the greatest.
struct Cover {
    vec2 columns, rows, paths;
    float wrap; // if not 0, the box lies across the seam, and also covers the columns this far away
};

vec2 distances_to(Box box)
{
    float squared = dot(box.centre, box.centre), across = dot(abs(box.centre), box.half_size);
    return vec2((squared - across) * inversesqrt(max(squared, 1e-12)),
                sqrt(squared + 2 * across + dot(box.half_size, box.half_size)));
}

#if CURVED
#include "cover_curved.glsl"
#else
#include "cover_flat.glsl"
#endif

// The first and last pixel whose centre lies in a stretch of the view, counted from the first of those that are cast.
ivec2 pixels_covered(vec2 stretch, float count, ivec2 cast_pixels)
{
    vec2 ends = cast_from_view(clamp(stretch / count, 0, 1)) * count - 0.5;
    return ivec2(max(ceil(ends.x), cast_pixels.x), min(floor(ends.y), cast_pixels.y - 1)) - cast_pixels.x;
}

bool load_box(int item, out Box box)
{
    uvec3 corners = texelFetch(boxes, item).xyz;
    vec3 low = texture_origin + vec3(corners & 0xffffu) / BOX_UNITS;
    vec3 high = texture_origin + vec3(corners >> 16) / BOX_UNITS;
    vec3 first = first_centre + 0.01, last = last_centre - 0.01;
    bool is_shown = all(lessThanEqual(low, last_centre + 0.01)) && all(greaterThanEqual(high, first_centre - 0.01));
    low = mix(low, first_centre - overhang, lessThanEqual(low, first));
    high = mix(high, last_centre + overhang, greaterThanEqual(high, last));
    box = Box((low + high) / 2, (high - low) / 2);
    return is_shown;
}

void mark(Cover cover)
{
    ivec4 rectangle = ivec4(pixels_covered(cover.columns, cast_size.x, pixels.xz),
                            pixels_covered(cover.rows, cast_size.y, pixels.yw));
    if (rectangle.x > rectangle.y || rectangle.z > rectangle.w)
        return;
    rectangle >>= tile_grid.z;
    bool is_large = (rectangle.y - rectangle.x + 1) * (rectangle.w - rectangle.z + 1) > most_fine_tiles;
    if (is_large)
        rectangle >>= COARSE_SHIFT;

    vec2 paths = cover.paths + vec2(-stray, stray);
    ivec2 bits = ivec2(clamp(floor((paths - slabs.x) / slabs.y), 0, last_slab));
    // One flat loop over words, rows and columns keeps neighbouring invocations in step.
    ivec3 at = ivec3(rectangle.xz, bits.x >> 5);
    do {
        int tile = is_large ? coarse_tile(at.xy) : fine_tile(at.xy);
        uint set = (~0u << max(bits.x - 32 * at.z, 0)) & (~0u >> max(32 * at.z + 31 - bits.y, 0));
        if (atomicOr(masks[word_index(tile, at.z)], set) == 0u)
            atomicOr(masks[tile], 1u << at.z);
        at.x++;
        at = at.x > rectangle.y ? ivec3(rectangle.x, at.y + 1, at.z) : at;
        at = at.y > rectangle.w ? ivec3(rectangle.xz, at.z + 1) : at;
    } while (at.z <= bits.y >> 5);
}

void main()
{
    int item;
    Box box;
    Cover cover;
    if (!sweep_item(item) || !load_box(item, box) || !box_covers(box, cover))
        return;
#if CURVED
    for (int copies = cover.wrap == 0 ? 1 : 2; copies > 0; copies--, cover.columns += cover.wrap)
#endif
        mark(cover);
}

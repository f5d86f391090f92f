// Point to pixel: marks, in every tile that a box covers, the slabs of path that it may occupy.

#include "held.glsl"
#include "sweep.glsl"
#include "tiles.glsl"
#include "fovea.glsl"

layout(binding = 0) uniform usamplerBuffer boxes;
layout(binding = 0) buffer Masks { uint masks[]; };

// All positions are relative to the eye.
uniform vec3 texture_origin;
uniform vec3 first_centre, last_centre; // of the texels that are shown; samples beyond them are clamped
uniform float overhang;                 // how far beyond them a ray reads
uniform float stray;                    // how far along the ray from its centre a step may be sampled
uniform vec4 to_x, to_y, to_w;          // a pixel's coordinates are (x / w, y / w)
uniform vec4 to_path;                   // for parallel rays; zero for rays from one point
uniform vec2 cast_size;
uniform ivec4 pixels; // the rectangle that the tiles cover: its first pixel, and one past its last
uniform int most_fine_tiles, last_slab;

struct Box {
    vec3 centre, half_size;
};

vec2 range_over(Box box, vec4 linear)
{
    return dot(linear, vec4(box.centre, 1)) + vec2(-1, 1) * dot(abs(linear.xyz), box.half_size);
}

// The stretch of one axis of the view, from 0 to 1, that the box may cover.
vec2 view_covered(Box box, vec4 to_pixel, float count)
{
    if (range_over(box, to_pixel).y < 0 || range_over(box, to_pixel - count * to_w).x > 0)
        return vec2(0);
    float nearest = range_over(box, to_w).x;
    if (nearest <= 1e-6)
        return vec2(0, 1);
    float centre = dot(to_pixel, vec4(box.centre, 1)) / dot(to_w, vec4(box.centre, 1));
    float radius = dot(abs(to_pixel.xyz - centre * to_w.xyz), box.half_size) / nearest + 0.02;
    return clamp(vec2(centre - radius, centre + radius) / count, 0, 1);
}

// The first and last pixel whose centre lies in that stretch, counted from the first of those that are cast.
ivec2 pixels_covered(Box box, vec4 to_pixel, float count, ivec2 cast_pixels)
{
    vec2 ends = cast_from_view(view_covered(box, to_pixel, count)) * count - 0.5;
    return ivec2(max(ceil(ends.x), cast_pixels.x), min(floor(ends.y), cast_pixels.y - 1)) - cast_pixels.x;
}

vec2 paths_covered(Box box)
{
    if (to_path != vec4(0))
        return range_over(box, to_path);
    float squared = dot(box.centre, box.centre), across = dot(abs(box.centre), box.half_size);
    return vec2((squared - across) * inversesqrt(max(squared, 1e-12)),
                sqrt(squared + 2 * across + dot(box.half_size, box.half_size)));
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

void main()
{
    int item;
    Box box;
    if (!sweep_item(item) || !load_box(item, box) || range_over(box, to_w).y <= 0)
        return;
    ivec4 rectangle = ivec4(pixels_covered(box, to_x, cast_size.x, pixels.xz),
                            pixels_covered(box, to_y, cast_size.y, pixels.yw));
    if (rectangle.x > rectangle.y || rectangle.z > rectangle.w)
        return;
    rectangle >>= tile_grid.z;
    bool is_large = (rectangle.y - rectangle.x + 1) * (rectangle.w - rectangle.z + 1) > most_fine_tiles;
    if (is_large)
        rectangle >>= COARSE_SHIFT;

    vec2 paths = paths_covered(box) + vec2(-stray, stray);
    ivec2 bits = ivec2(clamp(floor((paths - slabs.x) / slabs.y), 0, last_slab));
    // One flat loop over words, rows and columns keeps neighbouring invocations in step.
    ivec3 at = ivec3(rectangle.xz, bits.x >> 5);
    while (at.z <= bits.y >> 5) {
        int tile = is_large ? coarse_tile(at.xy) : fine_tile(at.xy);
        uint set = (~0u << max(bits.x - 32 * at.z, 0)) & (~0u >> max(32 * at.z + 31 - bits.y, 0));
        if (atomicOr(masks[word_index(tile, at.z)], set) == 0u)
            atomicOr(masks[tile], 1u << at.z);
        at.x++;
        at = at.x > rectangle.y ? ivec3(rectangle.x, at.y + 1, at.z) : at;
        at = at.y > rectangle.w ? ivec3(rectangle.xz, at.z + 1) : at;
    }
}

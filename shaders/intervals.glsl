// Hands a ray, front to back, the stretches of its path that may hold gas.

struct Intervals {
    int tile, word;
    uint words_left, bits_left;
    bool is_endless;
};

// Without skipping there is one slab, and it is endless.
Intervals intervals_start(usamplerBuffer tile_masks, ivec2 tile_pixel, bool skips)
{
    Intervals intervals = Intervals(fine_tile(tile_pixel >> tile_grid.z), 0, 0u, 1u, !skips);
    if (skips) {
        intervals.words_left = texelFetch(tile_masks, intervals.tile).x;
        intervals.bits_left = 0u;
    }
    return intervals;
}

bool intervals_remain(Intervals intervals)
{
    return (intervals.words_left | intervals.bits_left) != 0u;
}

vec2 intervals_next(usamplerBuffer tile_masks, inout Intervals intervals)
{
    if (intervals.bits_left == 0u) {
        intervals.word = findLSB(intervals.words_left);
        intervals.words_left &= intervals.words_left - 1u;
        intervals.bits_left = texelFetch(tile_masks, word_index(intervals.tile, intervals.word)).x;
    }
    // Adding the lowest set bit carries through its run, to the first clear bit above.
    uint bits = intervals.bits_left, carried = bits + (bits & -bits);
    intervals.bits_left = bits & carried;
    ivec2 run = ivec2(findLSB(bits), carried == 0u ? 32 : findLSB(carried));
    return intervals.is_endless ? vec2(-1, 1e30) : slabs.x + slabs.y * vec2(32 * intervals.word + run);
}

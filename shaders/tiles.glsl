// The layout of the tile masks. For each tile of pixels, bit b of word w says that slab 32 * w + b of the path from
// the eye may hold gas, and bit w of a summary word says that word w is not zero. All summaries come first.

HELD(ivec3, tile_grid); // columns, rows, and log2 of a tile's side in pixels
HELD(vec2, slabs);      // where the first starts, and their length

const int COARSE_SHIFT = 3;

// Coarse tiles follow the fine ones. They take the boxes that would cover too many of those.
ivec2 coarse_grid()
{
    return ((tile_grid.xy - 1) >> COARSE_SHIFT) + 1;
}

int fine_tile(ivec2 tile)
{
    return tile.y * tile_grid.x + tile.x;
}

int coarse_tile(ivec2 tile)
{
    return tile_grid.x * tile_grid.y + tile.y * coarse_grid().x + tile.x;
}

int word_index(int tile, int word)
{
    return (word + 1) * coarse_tile(ivec2(0, coarse_grid().y)) + tile;
}

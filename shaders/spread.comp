// Adds each coarse tile's marks to the fine tiles inside it, so that rays read only one mask.

#include "held.glsl"
#include "sweep.glsl"
#include "tiles.glsl"

layout(binding = 0) buffer Masks { uint masks[]; };

void main()
{
    int fine;
    if (!sweep_item(fine))
        return;
    int coarse = coarse_tile(grid_cell(fine, ivec3(tile_grid.xy, 1)).xy >> COARSE_SHIFT);
    uint words = masks[coarse];
    if (words == 0u)
        return;
    masks[fine] |= words;
    for (; words != 0u; words &= words - 1u)
        masks[word_index(fine, findLSB(words))] |= masks[word_index(coarse, findLSB(words))];
}

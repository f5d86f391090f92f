#include "cube/pieces.h"

enum { CACHED_VOXELS = 1 << 16, MAX_VOXELS = 1 << 22 };

struct pieces pieces_plan(const struct cube *cube, struct region whole)
{
    /* Small enough for a core's cache, unless the margins that reading needs would then outweigh the piece. */
    int width = whole.size[0];
    int rows = CLAMP(MAX(CACHED_VOXELS / width, SIDE_PER_MARGIN * cube->read_margin[1]), 1, whole.size[1]);
    rows = MIN(rows, MAX(1, MAX_VOXELS / width));
    int planes =
        MAX(CACHED_VOXELS / width / rows, MIN(SIDE_PER_MARGIN * cube->read_margin[2], MAX_VOXELS / width / rows));
    return pieces_cut(whole, rows, planes);
}

struct pieces pieces_cut(struct region whole, int rows, int planes)
{
    rows = CLAMP(rows, 1, whole.size[1]);
    planes = CLAMP(planes, 1, whole.size[2]);
    return (struct pieces){whole, rows, planes, (whole.size[1] + rows - 1) / rows,
                           (whole.size[2] + planes - 1) / planes};
}

struct region pieces_region(const struct pieces *pieces, size_t number)
{
    const struct region *whole = &pieces->whole;
    int y = (int)(number % (size_t)pieces->bands) * pieces->rows;
    int z = (int)(number / (size_t)pieces->bands) * pieces->planes;
    return (struct region){
        {whole->start[0], whole->start[1] + y, whole->start[2] + z},
        {whole->size[0], MIN(pieces->rows, whole->size[1] - y), MIN(pieces->planes, whole->size[2] - z)}};
}

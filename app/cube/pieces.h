/* A region cut into pieces that are efficient to read. Each has the region's full width. */
#pragma once

#include "cube/cube.h"

struct pieces {
    struct region whole;
    int rows, planes; /* of one piece */
    int bands, slabs; /* pieces along y and along z */
};

/* Where memory allows, a piece is this many of the cube's read margins across. */
enum { SIDE_PER_MARGIN = 8 };
struct pieces pieces_plan(const struct cube *cube, struct region whole);
/* Pieces of about this size. */
struct pieces pieces_cut(struct region whole, int rows, int planes);

/* Piece number `band + bands * slab`. */
struct region pieces_region(const struct pieces *pieces, size_t number);

static inline size_t pieces_count(const struct pieces *pieces)
{
    return (size_t)pieces->bands * (size_t)pieces->slabs;
}

/* Of the largest piece. */
static inline size_t pieces_voxels(const struct pieces *pieces)
{
    return (size_t)pieces->whole.size[0] * (size_t)pieces->rows * (size_t)pieces->planes;
}

/* Cubes are read plane by plane. Where the file interleaves its planes, each would cost a pass over all the others,
 * so such a file is first rearranged into a working copy. */
#include "cube/fits/image.h"

#include "base/scratch.h"
#include "cube/pieces.h"

#include <unistd.h>

enum { PIECE_VOXELS = 1 << 20, MAX_PIECE_VOXELS = 1 << 23 };

struct stage {
    struct fits_image *image;
    struct pieces pieces;
    int descriptor;
};

/* How many voxels along a cube's axis can only be read together. */
static int grain(const struct fits_image *image, int axis)
{
    const int *of = image->axes.of;
    int length = image->cube->shape[axis];
    if (image->hdu.is_tiled)
        return (int)fmin(fits_tiles_side(&image->hdu, of[axis]), length);
    return axis == 2 && of[2] < of[0] && of[2] < of[1] ? length : 1;
}

static bool copy_piece(void *context, size_t item, int worker G_GNUC_UNUSED, struct error *err)
{
    const struct stage *stage = context;
    const int *shape = stage->image->cube->shape;
    struct region region = pieces_region(&stage->pieces, item);
    g_autofree float *voxels = g_new(float, region_voxels(&region));
    if (!fits_image_read(stage->image, &region, voxels, err))
        return false;
    fits_floats_encode(voxels, region_voxels(&region));
    size_t area = (size_t)region.size[0] * (size_t)region.size[1];
    for (int z = 0; z < region.size[2]; z++) {
        int64_t first = ((int64_t)(region.start[2] + z) * shape[1] + region.start[1]) * shape[0];
        if (!scratch_write(stage->descriptor, first * (int64_t)sizeof(float), voxels + (size_t)z * area,
                           area * sizeof(float), err))
            return false;
    }
    return true;
}

bool fits_image_stage(struct fits_image *image, struct progress *progress, struct error *err)
{
    const int *shape = image->cube->shape;
    struct region whole = cube_region(image->cube);
    if (grain(image, 2) == 1 || region_voxels(&whole) <= PIECE_VOXELS)
        return true;
    /* The copy's floats would round a mask's ids. It is read only once, so thick pieces do as well. */
    if (image->cube->read_ids) {
        for (int axis = 1; axis < 3; axis++)
            image->cube->read_margin[axis] = (grain(image, axis) + SIDE_PER_MARGIN - 1) / SIDE_PER_MARGIN;
        return true;
    }
    int planes = MIN(grain(image, 2), MAX_PIECE_VOXELS / shape[0]);
    int rows = MAX(1, PIECE_VOXELS / shape[0] / planes / grain(image, 1)) * grain(image, 1);
    struct stage stage = {image, pieces_cut(whole, MIN(rows, MAX_PIECE_VOXELS / shape[0] / planes), planes),
                          scratch_create(err)};
    if (stage.descriptor < 0)
        return false;
    if (!parallel_for(pieces_count(&stage.pieces), copy_piece, &stage, progress, err)) {
        close(stage.descriptor);
        return false;
    }
    struct fits_image copy = {
        .file = {.descriptor = stage.descriptor},
        .hdu = {.bitpix = -32, .axis_count = 3, .length = {shape[0], shape[1], shape[2]}},
        .axes = {.of = {0, 1, 2}},
        .path = g_steal_pointer(&image->path),
        .scale = 1,
        .cube = image->cube,
    };
    fits_image_clear(image);
    *image = copy;
    return true;
}

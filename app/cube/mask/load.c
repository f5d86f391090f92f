#include "cube/mask/load.h"

#include "cube/pieces.h"
#include "cube/placement.h"

#include <math.h>

struct scan {
    const struct cube *cube;
    struct pieces pieces;
    struct labels_builder *builder;
    atomic_size_t runs;
};

/* For a cube that is made in memory, whose values are floats to begin with. */
static bool read_floats_as_ids(const struct cube *cube, const struct region *region, int64_t *ids, struct error *err)
{
    size_t count = region_voxels(region);
    g_autofree float *values = g_new(float, count);
    if (!cube_read(cube, region, values, err))
        return false;
    for (size_t i = 0; i < count; i++)
        ids[i] = cube_id_of(values[i]);
    return true;
}

static int skip_zeroes(const int64_t *ids, int x, int width)
{
    enum { STRIDE = 16 };
    for (; x + STRIDE <= width; x += STRIDE) {
        int64_t any = 0;
        for (int i = 0; i < STRIDE; i++)
            any |= ids[x + i];
        if (any)
            break;
    }
    while (x < width && !ids[x])
        x++;
    return x;
}

/* Returns the number of runs. */
static size_t add_row(struct labels_builder *builder, int y, int z, const int64_t *ids, int width)
{
    size_t count = 0;
    for (int x = 0; (x = skip_zeroes(ids, x, width)) < width; count++) {
        struct label_run run = {x, 0, ids[x]};
        for (; x < width && ids[x] == run.id; x++)
            run.length++;
        labels_add(builder, y, z, run);
    }
    return count;
}

static bool check_runs(size_t count, struct error *err)
{
    return count <= MASK_MOST_RUNS ||
           error_set(err, "the mask is too finely divided: its rows hold more than %d separate stretches",
                     MASK_MOST_RUNS);
}

static bool scan_piece(struct scan *scan, struct region piece, int64_t *ids, struct error *err)
{
    const struct cube *cube = scan->cube;
    if (!(cube->read_ids ? cube->read_ids(cube->reader.context, &piece, ids, err)
                         : read_floats_as_ids(cube, &piece, ids, err)))
        return false;
    size_t runs = 0;
    for (int row = 0; row < piece.size[1] * piece.size[2]; row++)
        runs += add_row(scan->builder, piece.start[1] + row % piece.size[1], piece.start[2] + row / piece.size[1],
                        ids + (size_t)row * (size_t)piece.size[0], piece.size[0]);
    return check_runs(atomic_fetch_add(&scan->runs, runs) + runs, err);
}

/* One worker takes all of a channel's rows, since they have to come in order. */
static bool scan_slab(void *context, size_t slab, int worker G_GNUC_UNUSED, struct error *err)
{
    struct scan *scan = context;
    int64_t *ids = g_new(int64_t, pieces_voxels(&scan->pieces));
    bool ok = true;
    for (size_t band = 0, bands = (size_t)scan->pieces.bands; ok && band < bands; band++)
        ok = scan_piece(scan, pieces_region(&scan->pieces, slab * bands + band), ids, err);
    g_free(ids);
    return ok;
}

static struct labels *finish_if(bool ok, struct labels_builder *builder)
{
    if (ok)
        return labels_finish(builder);
    labels_abandon(builder);
    return NULL;
}

/* On the mask's own grid. Among the ids may be those of enum cube_odd_id. */
static struct labels *read_labels(const struct cube *cube, struct progress *progress, struct error *err)
{
    struct scan scan = {cube, pieces_plan(cube, cube_region(cube)), labels_begin(cube->shape), 0};
    return finish_if(parallel_for((size_t)scan.pieces.slabs, scan_slab, &scan, progress, err), scan.builder);
}

struct placing {
    const struct labels *own;
    const struct placement *placement;
    bool is_one_source;
    struct labels_builder *builder;
    atomic_size_t runs;
};

static int nearest(double position, int length)
{
    return placement_covers(position, length) ? (int)floor(position + 0.5) : -1;
}

static void shift_channel(struct placing *placing, int from, int z)
{
    const struct placement *placement = placing->placement;
    const int *shape = placement->onto->shape;
    int shift = (int)floor(placement->affine[0][2] + 0.5);
    for (int y = 0; y < shape[1]; y++) {
        int row = nearest(y + placement->affine[1][2], placement->source->shape[1]);
        size_t count = 0;
        const struct label_run *runs = row < 0 ? NULL : labels_row(placing->own, row, from, &count);
        for (size_t i = 0; i < count; i++) {
            int left = MAX(runs[i].x - shift, 0), right = MIN(runs[i].x + runs[i].length - shift, shape[0]);
            labels_add(placing->builder, y, z,
                       (struct label_run){left, right - left, placing->is_one_source ? 1 : runs[i].id});
        }
        placing->runs += count;
    }
}

static void resample_channel(struct placing *placing, int from, int z)
{
    const int *shape = placing->placement->onto->shape, *own_shape = labels_shape(placing->own);
    int64_t *ids = g_new(int64_t, (size_t)shape[0]);
    for (int y = 0; y < shape[1]; y++) {
        for (int x = 0; x < shape[0]; x++) {
            double at[2];
            placement_pixel(placing->placement, x, y, at);
            ids[x] = labels_at(placing->own, (int[]){nearest(at[0], own_shape[0]), nearest(at[1], own_shape[1]), from});
            ids[x] = placing->is_one_source ? ids[x] != 0 : ids[x];
        }
        placing->runs += add_row(placing->builder, y, z, ids, shape[0]);
    }
    g_free(ids);
}

static bool place_channel(void *context, size_t z, int worker G_GNUC_UNUSED, struct error *err)
{
    struct placing *placing = context;
    int from = nearest(placing->placement->channels[z], labels_shape(placing->own)[2]);
    if (from >= 0 && !labels_channel_is_empty(placing->own, from))
        (placement_sky_is_shifted(placing->placement) ? shift_channel : resample_channel)(placing, from, (int)z);
    return check_runs(placing->runs, err);
}

static void note_placing(const struct placing *placing, const struct labels *placed, struct cube *aligned)
{
    size_t own_count, count;
    labels_sources(placing->own, &own_count);
    labels_sources(placed, &count);
    if (placing->is_one_source)
        cube_note(aligned, "The mask's values are not all whole numbers, so all that are above 0 form source 1.");
    if (!placement_sky_is_shifted(placing->placement))
        cube_note(aligned, "The mask has other pixels than the cube, and is read at the nearest voxel.");
    if (count == 0)
        cube_note(aligned, "The mask has no source within the cube.");
    else if (count < own_count && !placing->is_one_source)
        cube_note(aligned, "Of the mask's %zu sources, %zu cover no voxel of the cube.", own_count, own_count - count);
}

static struct labels *place(const struct labels *own, struct cube *aligned, struct progress *progress,
                            struct error *err)
{
    if (labels_find(own, CUBE_ID_TOO_LARGE)) {
        error_set(err, "the mask has an id above the limit of %" G_GINT64_FORMAT, G_MAXINT64);
        return NULL;
    }
    struct placing placing = {own, placement_of(aligned), labels_find(own, CUBE_ID_NOT_WHOLE) != NULL,
                              labels_begin(aligned->shape), 0};
    bool ok = progress_report(progress, 1, err) &&
              parallel_for((size_t)aligned->shape[2], place_channel, &placing, NULL, err);
    struct labels *placed = finish_if(ok, placing.builder);
    if (placed)
        note_placing(&placing, placed, aligned);
    return placed;
}

struct labels *mask_load(struct cube *aligned, struct progress *progress, struct error *err)
{
    struct labels *own = read_labels(placement_of(aligned)->source, progress, err);
    struct labels *placed = own ? place(own, aligned, progress, err) : NULL;
    labels_unref(own);
    return placed;
}

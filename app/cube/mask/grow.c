#include "cube/mask/grow.h"

#include "cube/mask/spans.h"

/* Long along x, since a file is read row by row. */
enum { BLOCK_X = 64, BLOCK_Y = 16, BLOCK_Z = 16 };

struct block {
    int64_t key;
    struct region region;
    bool is_open[]; /* the voxel passes, and has not been reached yet */
};

struct growth {
    const struct grow_desc *desc;
    GHashTable *blocks;
    struct block *last;
    GArray *reached; /* int[3] */
};

static struct block *read_block(const struct grow_desc *desc, const int corner[3], struct error *err)
{
    struct region whole = cube_region(desc->cube),
                  region = region_overlap(
                      &whole, &(struct region){{corner[0], corner[1], corner[2]}, {BLOCK_X, BLOCK_Y, BLOCK_Z}});
    size_t count = region_voxels(&region);
    g_autofree float *values = g_new(float, count);
    if (!cube_read(desc->cube, &region, values, err))
        return NULL;
    int64_t *ids = g_new(int64_t, count);
    labels_read(desc->labels, &region, ids);
    struct block *block = g_malloc(sizeof *block + count * sizeof(bool));
    block->region = region;
    for (size_t i = 0; i < count; i++)
        block->is_open[i] = desc->sign * values[i] >= desc->level && (ids[i] == 0 || ids[i] == desc->id);
    g_free(ids);
    return block;
}

static bool refuse_size(const struct growth *growth, struct error *err)
{
    return error_set(err, "at %.6g the source would spread beyond the limit of %d voxels; give a higher level",
                     growth->desc->level, GROW_MOST_VOXELS);
}

static struct block *block_at(struct growth *growth, const int voxel[3], struct error *err)
{
    const int corner[3] = {voxel[0] / BLOCK_X * BLOCK_X, voxel[1] / BLOCK_Y * BLOCK_Y, voxel[2] / BLOCK_Z * BLOCK_Z};
    const int *shape = growth->desc->cube->shape;
    int64_t key = ((int64_t)corner[2] * shape[1] + corner[1]) * shape[0] + corner[0];
    if (growth->last && growth->last->key == key)
        return growth->last;
    struct block *block = g_hash_table_lookup(growth->blocks, &key);
    if (!block && (block = read_block(growth->desc, corner, err))) {
        block->key = key;
        g_hash_table_add(growth->blocks, block);
    }
    return growth->last = block;
}

static bool visit(struct growth *growth, const int voxel[3], struct error *err)
{
    struct block *block = block_at(growth, voxel, err);
    if (!block)
        return false;
    const int *size = block->region.size;
    bool *is_open = &block->is_open[(voxel[2] % BLOCK_Z * size[1] + voxel[1] % BLOCK_Y) * size[0] + voxel[0] % BLOCK_X];
    if (*is_open)
        g_array_append_vals(growth->reached, voxel, 1);
    *is_open = false;
    return growth->reached->len <= GROW_MOST_VOXELS || refuse_size(growth, err);
}

static const int *reached_at(const struct growth *growth, guint index)
{
    return (const int *)(void *)growth->reached->data + 3 * (size_t)index;
}

static bool spread(struct growth *growth, struct error *err)
{
    if (!visit(growth, growth->desc->seed, err))
        return false;
    for (guint i = 0; i < growth->reached->len; i++) {
        for (int face = 0; face < 6; face++) {
            int next[3], axis = face / 2;
            memcpy(next, reached_at(growth, i), sizeof next);
            next[axis] += face % 2 ? 1 : -1;
            if (next[axis] >= 0 && next[axis] < growth->desc->cube->shape[axis] && !visit(growth, next, err))
                return false;
        }
    }
    return true;
}

static void refuse_seed(const struct grow_desc *desc, struct error *err)
{
    const int *seed = desc->seed;
    int64_t owner = labels_at(desc->labels, seed);
    float value;
    if (owner && owner != desc->id)
        error_set(err, "the seed belongs to source %" G_GINT64_FORMAT ", which growing another leaves alone", owner);
    else if (!cube_read(desc->cube, &(struct region){{seed[0], seed[1], seed[2]}, {1, 1, 1}}, &value, err))
        return;
    else if (isnan(value))
        error_set(err, "the seed is a blank voxel");
    else
        error_set(err, "the seed's value, %.6g, is below the level of %.6g", desc->sign * value, desc->level);
}

GArray *grow_spans(const struct grow_desc *desc, struct error *err)
{
    g_autoptr(GHashTable) blocks = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    g_autoptr(GArray) reached = g_array_new(false, false, sizeof(int[3]));
    struct growth growth = {desc, blocks, NULL, reached};
    if (!spread(&growth, err))
        return NULL;
    if (!reached->len) {
        refuse_seed(desc, err);
        return NULL;
    }
    GArray *spans = spans_create();
    for (guint i = 0; i < reached->len; i++) {
        const int *voxel = reached_at(&growth, i);
        g_array_append_vals(spans, &(struct label_span){voxel[1], voxel[2], {voxel[0], 1, desc->id}}, 1);
    }
    spans_tidy(spans);
    return spans;
}

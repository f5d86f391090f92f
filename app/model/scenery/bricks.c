/* The graph is bounded over blocks of bricks, then over each brick, and evaluated only where it may hold something.
 * Blocks are evaluated in waves and then stored in order, so that the result does not depend on the threads. */
#include "model/scenery/bricks.h"

#include "cube/encoding.h"
#include "model/scenery/machine.h"

enum { BLOCK_SIDE = 4, BLOCK_BRICKS = BLOCK_SIDE * BLOCK_SIDE * BLOCK_SIDE, WAVE_BLOCKS = 96 };

/* Anything less is stored as 0. */
static const double LEAST_TEXEL = 0x1p-25;

struct block {
    size_t count;
    size_t cells[BLOCK_BRICKS];
    struct scenery_brick bricks[BLOCK_BRICKS];
};

struct work {
    const struct plan_volume *plan;
    struct scenery_volume *volume;
    size_t most_bricks;
    struct share share;
    int blocks[3];
    size_t block_count, wave_start;
    struct block *wave;
    struct machine *machines[PARALLEL_MAX_WORKERS];
    GHashTable *uniform; /* from a texel to the index entry of the brick that is full of it */
};

static float coordinate(const struct plan_volume *plan, int axis, int voxel)
{
    int side = plan->volume.shape[axis];
    return (float)(plan->centre.at[axis] + plan->size.at[axis] * ((MIN(voxel, side - 1) + 0.5) / side - 0.5));
}

/* Enters the box of `side` bricks that starts at `first`. */
static bool may_hold_anything(const struct plan_volume *plan, struct machine *machine, const int first[3], int side)
{
    struct interval box[3];
    for (int axis = 0; axis < 3; axis++)
        box[axis] = (struct interval){coordinate(plan, axis, BRICK_CELLS * first[axis]),
                                      coordinate(plan, axis, BRICK_CELLS * (first[axis] + side))};
    machine_enter(machine, box);
    for (int channel = 0; channel < 4; channel++)
        if (machine_bound(machine, plan->channels[channel]).high * plan->gain > LEAST_TEXEL)
            return true;
    return false;
}

static void set_points(const struct plan_volume *plan, struct machine *machine, const int cell[3])
{
    for (int axis = 0, run = 1; axis < 3; axis++, run *= SCENERY_BRICK_SIDE) {
        float *points = machine_points(machine, axis);
        for (int step = 0; step < SCENERY_BRICK_SIDE; step++) {
            float at = coordinate(plan, axis, BRICK_CELLS * cell[axis] + step);
            for (int i = 0; i < run; i++)
                points[step * run + i] = at;
        }
        for (int filled = run * SCENERY_BRICK_SIDE; filled < BATCH; filled *= 2)
            memcpy(points + filled, points, (size_t)MIN(filled, BATCH - filled) * sizeof *points);
    }
}

/* Returns whether it holds anything. */
static bool fill_brick(const struct plan_volume *plan, struct machine *machine, struct scenery_brick *brick)
{
    uint16_t halves[4][SCENERY_BRICK_TEXELS], any = 0;
    for (int channel = 0; channel < 4; channel++) {
        const float *values = machine_values(machine, plan->channels[channel]);
        float positive[SCENERY_BRICK_TEXELS];
        for (int i = 0; i < SCENERY_BRICK_TEXELS; i++)
            positive[i] = greater(values[i], 0);
        encoding_pack((struct encoding){0, (float)plan->gain}, positive, SCENERY_BRICK_TEXELS, halves[channel],
                      &(struct value_range){0});
    }
    for (int i = 0; i < SCENERY_BRICK_TEXELS; i++)
        for (int channel = 0; channel < 4; channel++)
            any |= brick->texels[i][channel] = halves[channel][i];
    return any;
}

static void evaluate_brick(const struct plan_volume *plan, struct machine *machine, const int cell[3],
                           struct block *block)
{
    const int *grid = plan->volume.grid;
    if (cell[0] >= grid[0] || cell[1] >= grid[1] || cell[2] >= grid[2] || !may_hold_anything(plan, machine, cell, 1))
        return;
    set_points(plan, machine, cell);
    block->cells[block->count] = (size_t)cell[0] + (size_t)(grid[0] * (cell[1] + grid[1] * cell[2]));
    block->count += fill_brick(plan, machine, block->bricks + block->count);
}

static bool evaluate_block(void *context, size_t item, int worker, struct error *err)
{
    struct work *work = context;
    if (!work->machines[worker])
        work->machines[worker] = machine_create(work->plan->program);
    int number = (int)(work->wave_start + item);
    const int first[] = {number % work->blocks[0] * BLOCK_SIDE, number / work->blocks[0] % work->blocks[1] * BLOCK_SIDE,
                         number / work->blocks[0] / work->blocks[1] * BLOCK_SIDE};
    work->wave[item].count = 0;
    int bricks = may_hold_anything(work->plan, work->machines[worker], first, BLOCK_SIDE) ? BLOCK_BRICKS : 0;
    for (int i = 0; i < bricks; i++) {
        const int cell[] = {first[0] + i % BLOCK_SIDE, first[1] + i / BLOCK_SIDE % BLOCK_SIDE,
                            first[2] + i / BLOCK_SIDE / BLOCK_SIDE};
        evaluate_brick(work->plan, work->machines[worker], cell, work->wave + item);
    }
    return share_report(work->share, number / (double)work->block_count, err);
}

/* The inside of a solid is one brick, many times over. */
static bool store_brick(struct work *work, size_t cell, const struct scenery_brick *brick, struct error *err)
{
    struct scenery_volume *volume = work->volume;
    bool is_uniform = memcmp(brick->texels[0], brick->texels[1], sizeof *brick - sizeof *brick->texels) == 0;
    gint64 texel;
    memcpy(&texel, brick->texels[0], sizeof texel);
    const uint32_t *twin = is_uniform ? g_hash_table_lookup(work->uniform, &texel) : NULL;
    if (!twin && volume->brick_count == work->most_bricks)
        return error_set(err, "its voxels need more memory than cube.memory allows; raise that, or lower scene.detail");
    if (!twin)
        volume->bricks[volume->brick_count++] = *brick;
    volume->index[cell] = twin ? *twin : (uint32_t)volume->brick_count;
    if (is_uniform && !twin)
        g_hash_table_insert(work->uniform, g_memdup2(&texel, sizeof texel), volume->index + cell);
    return true;
}

static bool run_wave(struct work *work, struct error *err)
{
    size_t count = MIN(WAVE_BLOCKS, work->block_count - work->wave_start);
    if (!parallel_for(count, evaluate_block, work, NULL, err))
        return false;
    for (const struct block *block = work->wave; block < work->wave + count; block++)
        for (size_t i = 0; i < block->count; i++)
            if (!store_brick(work, block->cells[i], block->bricks + i, err))
                return false;
    return true;
}

bool bricks_evaluate(const struct plan_volume *plan, struct scenery_volume *volume, size_t most_bricks,
                     struct share share, struct error *err)
{
    struct work work = {.plan = plan, .volume = volume, .most_bricks = most_bricks, .share = share, .block_count = 1};
    for (int axis = 0; axis < 3; axis++) {
        work.blocks[axis] = (volume->grid[axis] + BLOCK_SIDE - 1) / BLOCK_SIDE;
        work.block_count *= (size_t)work.blocks[axis];
    }
    work.wave = g_new(struct block, MIN(WAVE_BLOCKS, work.block_count));
    work.uniform = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    bool ok = true;
    for (; ok && work.wave_start < work.block_count; work.wave_start += WAVE_BLOCKS)
        ok = run_wave(&work, err);
    for (int worker = 0; worker < PARALLEL_MAX_WORKERS; worker++)
        machine_destroy(work.machines[worker]);
    g_hash_table_unref(work.uniform);
    g_free(work.wave);
    return ok;
}

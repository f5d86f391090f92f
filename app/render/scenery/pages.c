#include "render/scenery/pages.h"

#include "cube/encoding.h"

enum {
    MOST_SLOTS_ALONG = 224, /* of 9 texels, in the 2048 that OpenGL guarantees */
    LEAST_SLOTS_ACROSS = 8, /* a narrow atlas keeps a brick's rows close in memory; a narrower one gets padded */
    OCTANT_CELLS = BRICK_CELLS / 2,
    OCTANTS_SHIFT = 24,
    FARTHEST = 1 << 16,
};

static bool octant_is_filled(const struct scenery_brick *brick, int octant)
{
    int x = (octant & 1) * OCTANT_CELLS, y = (octant >> 1 & 1) * OCTANT_CELLS, z = (octant >> 2) * OCTANT_CELLS;
    for (int plane = z; plane <= z + OCTANT_CELLS; plane++) {
        int bits = 0;
        for (int row = y; row <= y + OCTANT_CELLS; row++)
            for (int i = 0; i < 4 * (OCTANT_CELLS + 1); i++)
                bits |= brick->texels[(plane * SCENERY_BRICK_SIDE + row) * SCENERY_BRICK_SIDE + x + i / 4][i % 4];
        if (bits & ~HALF_SIGN)
            return true;
    }
    return false;
}

static uint32_t filled_octants(const struct scenery_brick *brick)
{
    uint32_t octants = 0;
    for (int octant = 0; octant < 8; octant++)
        octants |= (uint32_t)octant_is_filled(brick, octant) << octant;
    return octants;
}

/* Cells take their turns in blocks of two on a side, so that those near in space are near in memory. *cell is -1
 * where a block overhangs the grid. Returns false once all have had theirs. */
static bool cell_in_turn(const int grid[3], int turn, int *cell)
{
    int block = turn / 8, across = (grid[0] + 1) / 2, up = (grid[1] + 1) / 2;
    int x = block % across * 2 + turn % 2, y = block / across % up * 2 + turn / 2 % 2, z = block / across / up * 2;
    bool remains = z < grid[2];
    z += turn / 4 % 2;
    *cell = x < grid[0] && y < grid[1] && z < grid[2] ? (z * grid[1] + y) * grid[0] + x : -1;
    return remains;
}

/* Leaves a slot's number in the low bytes of each word, since its place depends on how many slots there are. */
static void assign_slots(struct pages *pages, const struct scenery_volume *volume, uint32_t number,
                         const struct progress *progress)
{
    uint32_t *known = g_new0(uint32_t, volume->brick_count);
    uint32_t *words = pages->words + pages->first_words[number];
    size_t cells = scenery_volume_cells(volume);
    for (int turn = 0, cell; cell_in_turn(volume->grid, turn, &cell) && !progress->cancelled; turn++) {
        if (cell < 0 || !volume->index[cell])
            continue;
        uint32_t brick = volume->index[cell] - 1;
        uint32_t octants = known[brick] ? known[brick] >> OCTANTS_SHIFT : filled_octants(&volume->bricks[brick]);
        if (octants && (!known[brick] || volume->medium == MEDIUM_AEROSOL)) {
            known[brick] = octants << OCTANTS_SHIFT | pages->slots->len;
            g_array_append_vals(pages->slots, &(struct slot){&volume->bricks[brick], number, (uint32_t)cell}, 1);
        }
        words[cell] = known[brick];
        pages->fillings[number] += __builtin_popcount(octants) / (8.0 * (double)cells);
    }
    g_free(known);
}

static void choose_grid(struct pages *pages)
{
    int slots = (int)pages->slots->len;
    pages->grid[0] = MAX(LEAST_SLOTS_ACROSS, (slots - 1) / (MOST_SLOTS_ALONG * MOST_SLOTS_ALONG) + 1);
    int rows = (slots - 1) / pages->grid[0] + 1;
    pages->grid[1] = (rows - 1) / MOST_SLOTS_ALONG + 1;
    pages->grid[2] = (rows - 1) / pages->grid[1] + 1;
}

void pages_slot_place(const struct pages *pages, int slot, int place[3])
{
    place[0] = slot % pages->grid[0];
    place[1] = slot / pages->grid[0] % pages->grid[1];
    place[2] = slot / pages->grid[0] / pages->grid[1];
}

static uint32_t placed_word(const struct pages *pages, uint32_t word)
{
    uint32_t octants = word >> OCTANTS_SHIFT << OCTANTS_SHIFT;
    int place[3];
    pages_slot_place(pages, (int)(word - octants), place);
    return octants ? octants | (uint32_t)(place[0] | place[1] << 8 | place[2] << 16) : FARTHEST;
}

/* One sweep of a chamfer transform, which is exact for this distance: `way` is 1, then -1. */
static void spread_distances(uint32_t *words, const int grid[3], int way)
{
    int cells = grid[0] * grid[1] * grid[2];
    for (int cell = way > 0 ? 0 : cells - 1; cell >= 0 && cell < cells; cell += way) {
        int x = cell % grid[0], y = cell / grid[0] % grid[1], z = cell / grid[0] / grid[1];
        for (int i = 0; i < 13 && words[cell] > 1 && words[cell] <= FARTHEST; i++) {
            int u = x + way * (i % 3 - 1), v = y + way * (i / 3 % 3 - 1), w = z + way * (i / 9 - 1);
            if (u < 0 || u >= grid[0] || v < 0 || v >= grid[1] || w < 0 || w >= grid[2])
                continue;
            uint32_t neighbour = words[(w * grid[1] + v) * grid[0] + u];
            words[cell] = MIN(words[cell], neighbour > FARTHEST ? 1 : neighbour + 1);
        }
    }
}

static void assign_medium(struct pages *pages, const struct scenery *scenery, enum medium medium,
                          const struct progress *progress)
{
    for (uint32_t i = 0; i < scenery->volume_count; i++)
        if (scenery->volumes[i].medium == medium)
            assign_slots(pages, &scenery->volumes[i], i, progress);
}

void pages_build(struct pages *pages, const struct scenery *scenery, const struct progress *progress)
{
    static const struct scenery_brick zeroes;
    *pages = (struct pages){.slots = g_array_new(false, false, sizeof(struct slot)),
                            .first_words = g_new(size_t, scenery->volume_count),
                            .fillings = g_new0(double, scenery->volume_count)};
    for (size_t i = 0; i < scenery->volume_count; i++) {
        pages->first_words[i] = pages->word_count;
        pages->word_count += scenery_volume_cells(&scenery->volumes[i]);
    }
    pages->words = g_new0(uint32_t, pages->word_count);
    g_array_append_vals(pages->slots, &(struct slot){.brick = &zeroes}, 1);
    assign_medium(pages, scenery, MEDIUM_AEROSOL, progress);
    pages->lit_slots = (int)pages->slots->len;
    assign_medium(pages, scenery, MEDIUM_GAS, progress);
    choose_grid(pages);
    for (size_t i = 0; i < pages->word_count; i++)
        pages->words[i] = placed_word(pages, pages->words[i]);
    for (size_t i = 0; i < scenery->volume_count; i++)
        for (int way = 1; way >= -1 && !progress->cancelled; way -= 2)
            spread_distances(pages->words + pages->first_words[i], scenery->volumes[i].grid, way);
}

void pages_clear(struct pages *pages)
{
    if (pages->slots)
        g_array_unref(pages->slots);
    g_free(pages->words);
    g_free(pages->first_words);
    g_free(pages->fillings);
    *pages = (struct pages){0};
}

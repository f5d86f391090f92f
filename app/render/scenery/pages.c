#include "render/scenery/pages.h"

#include "cube/encoding.h"

enum {
    MOST_SLOTS_ALONG = 224, /* of 9 texels, in the 2048 that OpenGL guarantees */
    LEAST_SLOTS_ACROSS = 8, /* a narrow atlas keeps a brick's rows close in memory; a narrower one gets padded */
    OCTANT_CELLS = BRICK_CELLS / 4,
    OCTANTS_SHIFT = 24,
    REACH_BITS = 3,
    MOST_REACH_CODE = (1 << REACH_BITS) - 1,
    MOST_REACH = 1 + MOST_REACH_CODE * MOST_REACH_CODE,
};

/* A bit for each texel of each row that is not all zeroes. */
static void mark_rows(const struct scenery_brick *brick, uint16_t rows[SCENERY_BRICK_SIDE][SCENERY_BRICK_SIDE])
{
    const uint16_t(*texel)[4] = brick->texels;
    for (int z = 0; z < SCENERY_BRICK_SIDE; z++)
        for (int y = 0; y < SCENERY_BRICK_SIDE; y++) {
            rows[z][y] = 0;
            for (int x = 0; x < SCENERY_BRICK_SIDE; x++, texel++)
                rows[z][y] |= (uint16_t)(!!(((*texel)[0] | (*texel)[1] | (*texel)[2] | (*texel)[3]) & ~HALF_SIGN) << x);
        }
}

/* A byte for each of the brick's pages, with a bit for each octant of the page in which a sample can be other than 0.
 */
static uint64_t filled_octants(const struct scenery_brick *brick)
{
    uint16_t rows[SCENERY_BRICK_SIDE][SCENERY_BRICK_SIDE];
    mark_rows(brick, rows);
    uint64_t octants = 0;
    for (int z = 0; z < 4; z++)
        for (int y = 0; y < 4; y++) {
            int bits = 0;
            for (int i = 0; i < (OCTANT_CELLS + 1) * (OCTANT_CELLS + 1); i++)
                bits |= rows[z * OCTANT_CELLS + i / (OCTANT_CELLS + 1)][y * OCTANT_CELLS + i % (OCTANT_CELLS + 1)];
            for (int x = 0; x < 4; x++, bits >>= OCTANT_CELLS) {
                int page = x / 2 + y / 2 * 2 + z / 2 * 4, octant = x % 2 + y % 2 * 2 + z % 2 * 4;
                octants |= (uint64_t)(bits % (2 << OCTANT_CELLS) != 0) << (8 * page + octant);
            }
        }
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

struct held_brick {
    uint64_t octants;
    uint32_t slot;
};

/* Leaves the slot's number in the low bytes of each word, since its place depends on how many slots there are. */
static void write_pages(uint32_t *words, const int grid[3], int cell, struct held_brick brick)
{
    int x = cell % grid[0] * 2, y = cell / grid[0] % grid[1] * 2, z = cell / grid[0] / grid[1] * 2;
    for (int page = 0; page < 8; page++) {
        uint32_t octants = (uint8_t)(brick.octants >> 8 * page);
        words[((z + page / 4) * 2 * grid[1] + y + page / 2 % 2) * 2 * grid[0] + x + page % 2] =
            octants ? octants << OCTANTS_SHIFT | brick.slot : 0;
    }
}

static void assign_slots(struct pages *pages, const struct scenery_volume *volume, uint32_t number,
                         const struct progress *progress)
{
    struct held_brick *known = g_new0(struct held_brick, volume->brick_count);
    size_t cells = scenery_volume_cells(volume);
    for (int turn = 0, cell; cell_in_turn(volume->grid, turn, &cell) && !progress->cancelled; turn++) {
        if (cell < 0 || !volume->index[cell])
            continue;
        const struct scenery_brick *brick = &volume->bricks[volume->index[cell] - 1];
        struct held_brick *held = &known[volume->index[cell] - 1];
        if (!held->slot)
            held->octants = filled_octants(brick);
        if (held->octants && (!held->slot || volume->medium == MEDIUM_AEROSOL)) {
            held->slot = pages->slots->len;
            g_array_append_vals(pages->slots, &(struct slot){brick, number, (uint32_t)cell}, 1);
        }
        write_pages(pages->words + pages->first_words[number], volume->grid, cell, *held);
        pages->fillings[number] += __builtin_popcountll(held->octants) / (64.0 * (double)cells);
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
    return octants | (uint32_t)(place[0] | place[1] << 8 | place[2] << 16);
}

/* Measures the reaches of one row of pages. `near` and `far` are those of its plane and of the next one ahead, at this
 * row; each row starts with a margin, and the next row ahead is `stride` before it. */
static void reach_along_row(uint32_t *word, int step, int count, uint8_t *near, const uint8_t *far, int stride,
                            int shift)
{
    for (int x = 1; x <= count; x++, word += step) {
        if (*word >> OCTANTS_SHIFT) {
            near[x] = 0;
            continue;
        }
        int beside = MIN(near[x - 1], MIN(near[x - stride], near[x - stride - 1]));
        int beyond = MIN(MIN(far[x], far[x - 1]), MIN(far[x - stride], far[x - stride - 1]));
        int reach = MIN(MIN(beside, beyond), MOST_REACH - 1);
        near[x] = (uint8_t)(reach + 1);
        *word |= (uint32_t)sqrtf((float)reach) << shift;
    }
}

/* An empty cube is one page longer than the smallest of those at the seven pages ahead of its corner, so the pages are
 * visited against the heading. Its bits are set for the axes along which rays go backward. */
static void measure_reaches(uint32_t *words, const int bricks[3], int heading)
{
    const int grid[] = {2 * bricks[0], 2 * bricks[1], 2 * bricks[2]}, stride = grid[0] + 1;
    int steps[3], first = 0;
    for (int axis = 0, step = 1; axis < 3; step *= grid[axis++]) {
        steps[axis] = heading >> axis & 1 ? step : -step;
        first += heading >> axis & 1 ? 0 : (grid[axis] - 1) * step;
    }
    size_t plane = (size_t)stride * (size_t)(grid[1] + 1);
    uint8_t *reaches = memset(g_malloc(2 * plane), MOST_REACH, 2 * plane);
    for (int z = 0; z < grid[2]; z++)
        for (int y = 0; y < grid[1]; y++) {
            uint8_t *row = reaches + (ptrdiff_t)(y + 1) * stride;
            reach_along_row(words + first + (ptrdiff_t)y * steps[1] + (ptrdiff_t)z * steps[2], steps[0], grid[0],
                            row + (z % 2 ? plane : 0), row + (z % 2 ? 0 : plane), stride, REACH_BITS * heading);
        }
    g_free(reaches);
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
        pages->word_count += 8 * scenery_volume_cells(&scenery->volumes[i]);
    }
    pages->words = g_new0(uint32_t, pages->word_count);
    g_array_append_vals(pages->slots, &(struct slot){.brick = &zeroes}, 1);
    assign_medium(pages, scenery, MEDIUM_AEROSOL, progress);
    pages->lit_slots = (int)pages->slots->len;
    assign_medium(pages, scenery, MEDIUM_GAS, progress);
    choose_grid(pages);
    for (size_t i = 0; i < pages->word_count; i++)
        if (pages->words[i])
            pages->words[i] = placed_word(pages, pages->words[i]);
    for (size_t i = 0; i < scenery->volume_count; i++)
        for (int heading = 0; heading < 8 && !progress->cancelled; heading++)
            measure_reaches(pages->words + pages->first_words[i], scenery->volumes[i].grid, heading);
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

/* Cubes whose voxels are in memory. */
#include "cube/fits.h"
#include "cube/fits/describe.h"

struct memory {
    size_t width, height;
    float *voxels;
};

static bool memory_read(void *context, const struct region *region, float *voxels, struct error *err G_GNUC_UNUSED)
{
    const struct memory *memory = context;
    for (int z = region->start[2]; z < region->start[2] + region->size[2]; z++)
        for (int y = region->start[1]; y < region->start[1] + region->size[1]; y++, voxels += region->size[0])
            memcpy(voxels, memory->voxels + ((size_t)z * memory->height + (size_t)y) * memory->width + region->start[0],
                   (size_t)region->size[0] * sizeof *voxels);
    return true;
}

static void memory_close(void *context)
{
    struct memory *memory = context;
    g_free(memory->voxels);
    g_free(memory);
}

struct cube *fits_cube_from_memory(const char *header_cards, const int shape[3], float *voxels, struct error *err)
{
    for (int axis = 0; axis < 3; axis++) {
        if (shape[axis] < 1 || shape[axis] > MAX_AXIS_LENGTH) {
            error_set(err, "a cube's axis cannot have %d voxels: the range is 1 to %d", shape[axis], MAX_AXIS_LENGTH);
            g_free(voxels);
            return NULL;
        }
    }
    struct header *header = header_create();
    for (const char *card = header_cards; *card;) {
        size_t length = MIN(strcspn(card, "\n"), CARD_BYTES);
        header_add_card(header, card, length);
        card += length + (card[length] == '\n');
    }
    struct memory *memory = g_new(struct memory, 1);
    *memory = (struct memory){(size_t)shape[0], (size_t)shape[1], voxels};
    struct cube *cube = cube_create(shape, (struct cube_reader){memory_read, memory_close, memory});
    fits_describe(cube, &(struct world_source){.header = header, .axes = (const int[]){0, 1, 2}});
    header_destroy(header);
    return cube;
}

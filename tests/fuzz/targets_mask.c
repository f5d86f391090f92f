/* The journal of a mask's edits. */
#include "fuzz.h"

#include "cube/fits.h"
#include "cube/mask/mask.h"

enum { WIDTH = 8, HEIGHT = 6, DEPTH = 5, VOXELS = WIDTH * HEIGHT * DEPTH };

static struct mask *create_mask(void)
{
    const int shape[] = {WIDTH, HEIGHT, DEPTH};
    struct cube *cube = fits_cube_from_memory("", shape, g_new0(float, VOXELS), &(struct error){0});
    struct labels_builder *builder = labels_begin(shape);
    labels_add(builder, 1, 1, (struct label_run){2, 4, 1});
    struct mask *mask = mask_create(labels_finish(builder), cube, "mask");
    cube_unref(cube);
    return mask;
}

static void require_sources_match_voxels(const struct labels *labels)
{
    int64_t ids[VOXELS], unlisted = 0;
    labels_read(labels, &(struct region){.size = {WIDTH, HEIGHT, DEPTH}}, ids);
    for (int i = 0; i < VOXELS; i++) {
        REQUIRE(ids[i] == 0 || (ids[i] > 0 && labels_find(labels, ids[i])));
        unlisted += ids[i] > 0;
    }
    size_t count;
    const struct label_source *sources = labels_sources(labels, &count);
    for (size_t i = 0; i < count; i++)
        unlisted -= sources[i].voxels;
    REQUIRE(unlisted == 0);
}

bool fuzz_edits(struct input input)
{
    struct mask *mask = create_mask();
    g_autofree char *folder = g_path_get_dirname(mask_journal_path(mask));
    g_mkdir_with_parents(folder, 0700);
    input_save(input, mask_journal_path(mask));
    mask_resume(mask);
    struct mask_state state = mask_state(mask);
    require_sources_match_voxels(state.labels);
    bool ok = !state.trouble;
    labels_unref(state.labels);
    mask_unref(mask);
    return ok;
}

/* vitrine export */
#include "review/export.h"
#include "base/log.h"
#include "cli/options.h"
#include "review/sources.h"

struct inputs {
    struct content *content;
    struct labels *labels;
    struct catalogue *original, *catalogue;
    struct verdicts *verdicts;
};

static bool open_sources(const struct data_key *key, struct inputs *inputs, struct error *err)
{
    const struct content *content = inputs->content = content_load_without_voxels(key, err);
    if (!content)
        return false;
    struct mask *mask = content_mask(content);
    mask_resume(mask);
    struct mask_state state = mask_state(mask);
    labels_unref(state.labels);
    if (state.trouble) {
        error_set(err, "%s", state.trouble);
        return false;
    }
    inputs->labels = content_labels(content);
    inputs->original = sources_original(content, err);
    if (inputs->original)
        inputs->catalogue = sources_edited(content, inputs->original, inputs->labels, err);
    return inputs->catalogue != NULL;
}

static bool read_verdicts(const struct scene *scene, struct inputs *inputs, struct error *err)
{
    g_autofree char *usual = verdicts_default_path(scene->look.data.source, inputs->original);
    if (!*scene->review_file && !g_file_test(usual, G_FILE_TEST_EXISTS)) {
        log_line("these sources have no review in %s, so every verdict is none; review.file names another", usual);
        return true;
    }
    inputs->verdicts = verdicts_read(*scene->review_file ? scene->review_file : usual, inputs->original, err);
    return inputs->verdicts != NULL;
}

static bool write_export(const struct inputs *inputs, const char *path, struct error *err)
{
    struct export_desc desc = {path, inputs->content, inputs->catalogue, inputs->labels, .verdicts = inputs->verdicts};
    if (!export_write(&desc, err))
        return false;
    int counts[VERDICT_COUNT] = {0};
    for (int row = 0; row < inputs->catalogue->count; row++)
        counts[verdicts_get(inputs->verdicts, inputs->catalogue->rows[row].id).verdict]++;
    for (guint i = 0; i < inputs->original->notes->len; i++)
        log_line("%s", (char *)inputs->original->notes->pdata[i]);
    log_line("%d sources: %d real, %d artefact, %d edit, %d none; %d outside the cube", inputs->catalogue->count,
             counts[VERDICT_REAL], counts[VERDICT_ARTEFACT], counts[VERDICT_EDIT], counts[VERDICT_NONE],
             inputs->catalogue->outside_count);
    return true;
}

bool export_run(const struct options *options, struct error *err)
{
    struct scene scene;
    if (!options_scene(options, &scene, err))
        return false;
    if (!*scene.look.data.catalogue_with && !*scene.look.data.mask_with)
        return error_set(err, "there are no sources to export: set catalogue.with or mask.with");
    struct inputs inputs = {0};
    bool ok = open_sources(&scene.look.data, &inputs, err) && read_verdicts(&scene, &inputs, err) &&
              write_export(&inputs, options->output, err);
    verdicts_close(inputs.verdicts);
    catalogue_unref(inputs.catalogue);
    catalogue_unref(inputs.original);
    labels_unref(inputs.labels);
    content_unref(inputs.content);
    return ok;
}

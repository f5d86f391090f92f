/* vitrine render */
#include "base/file.h"
#include "cli/batch.h"
#include "render/png_file.h"

/* A recipe's files are looked for beside the picture, then in the working directory. */
static char *find_recorded(const char *name, const char *picture)
{
    g_autofree char *absolute = dataset_resolve_source(picture, NULL), *folder = g_path_get_dirname(absolute);
    g_autofree char *base = g_path_get_basename(name), *beside = dataset_resolve_source(base, folder);
    return g_file_test(beside, G_FILE_TEST_EXISTS) ? g_steal_pointer(&beside) : dataset_resolve_source(base, NULL);
}

/* The recipe holds the venue's settings already. */
static bool open_recorded_venue(struct options *options, const struct png_recipe *recipe, struct error *err)
{
    if (options->venue || !recipe->venue)
        return true;
    g_autofree char *source =
        venue_is_bundled(recipe->venue) ? g_strdup(recipe->venue) : find_recorded(recipe->venue, options->source);
    options->venue = venue_read(source, recipe->only, err);
    return options->venue != NULL;
}

/* Puts what a PNG recorded under the options that were given. *source is the caller's to free. */
static bool follow_recipe(struct options *options, char **source, struct error *err)
{
    struct png_recipe recipe = {0};
    bool ok = png_read_recipe(options->source, &recipe, err) && open_recorded_venue(options, &recipe, err);
    g_autofree char *recorded_source = recipe.source;
    g_free(recipe.venue);
    g_free(recipe.only);
    for (const struct setting *setting = settings; ok && setting->name; setting++) {
        const char *name = setting_member(setting, &recipe.settings.values);
        if (setting->type == SETTING_SOURCE && *name) {
            g_autofree char *path = find_recorded(name, options->source);
            ok = setting_parse(setting, path, &recipe.settings.values, err);
        }
    }
    if (!ok)
        return false;
    options->source = *source = find_recorded(recorded_source, options->source);
    patch_merge(&recipe.settings, &options->settings);
    options->settings = recipe.settings;
    if (!options->size[0])
        memcpy(options->size, recipe.size, sizeof options->size);
    return true;
}

static bool draw_and_save(const struct batch *batch, const struct scene *scene, const struct options *options,
                          struct error *err)
{
    if (!png_check_path(options->output, batch->content, err))
        return false;
    struct content *previous =
        scene->previous_mix > 0 ? content_load(&scene->previous.data, batch->content, NULL, err) : NULL;
    if (scene->previous_mix > 0 && !previous)
        return false;
    struct still *still =
        still_create(batch->renderer, &(struct still_desc){scene, batch->content, options->size[0], options->size[1], 0,
                                                           previous, options->venue});
    bool ok = renderer_work(still_advance, still, INFINITY, err) == STEP_DONE && png_save(still, options->output, err);
    still_destroy(still);
    content_unref(previous);
    return ok;
}

static bool render_still(struct options *options, struct error *err)
{
    g_autofree char *recorded_source = NULL;
    struct scene scene;
    if (!png_check_path(options->output, NULL, err) ||
        (file_has_extension(options->source, ".png") && !follow_recipe(options, &recorded_source, err)) ||
        !options_scene(options, &scene, err))
        return false;
    if (!options->size[0])
        memcpy(options->size, options->venue ? options->venue->size : (int[]){1920, 1080}, sizeof options->size);
    struct batch batch = {0};
    bool ok = batch_open(&batch, &scene, (int[]){1, 1}, err) && draw_and_save(&batch, &scene, options, err);
    batch_close(&batch);
    return ok;
}

bool render_run(const struct options *given, struct error *err)
{
    if (file_same(given->source, given->output) || venue_reads_file(given->venue, given->output))
        return error_set(err, "%s is an input, so it will not be overwritten", given->output);
    struct options options = *given;
    venue_ref(options.venue);
    bool ok = render_still(&options, err);
    venue_unref(options.venue);
    return ok;
}

/* vitrine render */
#include "base/file.h"
#include "cli/batch.h"
#include "film/film.h"
#include "render/png_file.h"
#include "review/sources.h"

static const double USUAL_FPS = 30;
static const int USUAL_SIZE[] = {1920, 1080};

/* A recipe's files are looked for beside the picture, then in the working directory. */
static char *find_recorded(const char *name, const char *picture)
{
    g_autofree char *absolute = dataset_resolve_source(picture, NULL), *folder = g_path_get_dirname(absolute);
    g_autofree char *base = g_path_get_basename(name), *beside = dataset_resolve_source(base, folder);
    return g_file_test(beside, G_FILE_TEST_EXISTS) ? g_steal_pointer(&beside) : dataset_resolve_source(base, NULL);
}

/* The recipe holds the venue's settings already. */
static bool open_recorded_venue(struct options *options, const struct recipe *recipe, struct error *err)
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
    struct recipe recipe = {0};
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
    options->film.samples = options->film.samples ? options->film.samples : recipe.samples;
    options->film.bits = options->film.bits ? options->film.bits : recipe.bits;
    return true;
}

static struct still_desc describe_picture(const struct options *options)
{
    const int *size = options->size[0] ? options->size : options->venue ? options->venue->size : USUAL_SIZE;
    return (struct still_desc){.width = size[0],
                               .height = size[1],
                               .venue = options->venue,
                               .samples = options->film.samples,
                               .is_deep = options->film.bits == 16};
}

static bool check_source(const struct scene *scene, const struct content *content, struct error *err)
{
    struct catalogue *catalogue = *scene->source ? sources_present(content) : NULL;
    bool is_there = !*scene->source || card_row_of_scene(scene, catalogue) >= 0;
    if (!is_there)
        error_set(err, "there is no source %s%s", scene->source,
                  catalogue ? " in the catalogue" : ": set catalogue.with or mask.with");
    catalogue_unref(catalogue);
    return is_there;
}

static bool draw_and_save(const struct batch *batch, const struct scene *scene, const struct options *options,
                          struct error *err)
{
    if (!png_check_path(options->output, batch->content, options->venue, err) ||
        !check_source(scene, batch->content, err))
        return false;
    struct still_desc desc = describe_picture(options);
    desc.scene = scene;
    desc.content = batch->content;
    if (scene->previous_mix > 0) {
        desc.previous_content = content_load(&scene->previous.data, batch->content, NULL, err);
        if (!desc.previous_content)
            return false;
    }
    struct still *still = still_create(batch->renderer, &desc);
    bool ok = renderer_work(still_advance, still, INFINITY, err) == STEP_DONE && png_save(still, options->output, err);
    still_destroy(still);
    content_unref(desc.previous_content);
    return ok;
}

static bool render_still(struct options *options, struct error *err)
{
    if (options->film.fps > 0 || options->film.restarts)
        return error_set(err, "--fps and --restart are for films, and %s names a still", options->output);
    g_autofree char *recorded_source = NULL;
    struct scene scene;
    if (!png_check_path(options->output, NULL, NULL, err) ||
        (file_has_extension(options->source, ".png") && !follow_recipe(options, &recorded_source, err)) ||
        !options_scene(options, &scene, err))
        return false;
    struct batch batch = {0};
    bool ok = batch_open(&batch, &scene, (int[]){1, 1}, err) && draw_and_save(&batch, &scene, options, err);
    batch_close(&batch);
    return ok;
}

static struct show *read_for_film(const struct options *options, struct error *err)
{
    if (!isinf(options->time_s)) {
        error_set(err, "--time is for stills; a film takes the whole show, or one --cue");
        return NULL;
    }
    if (!show_recognise(options->source, NULL)) {
        /* A source that is mistyped or faulty gets its own message. */
        if (options_scene(options, &(struct scene){0}, err))
            error_set(err, "%s: only a show can be filmed, and a picture's name must end in .png", options->output);
        return NULL;
    }
    struct show *show = show_read(options->source, &options->settings, err);
    if (show && !show_check_cue(show, MAX(1, options->cue), err))
        g_clear_pointer(&show, show_unref);
    return show;
}

static struct reel describe_reel(const struct options *options, const struct show *show)
{
    struct reel reel = {.show = show,
                        .site = scene_default(),
                        .first_cue = MAX(1, options->cue),
                        .last_cue = options->cue ? options->cue : show_cue_count(show),
                        .fps = options->film.fps > 0 ? options->film.fps : USUAL_FPS};
    reel.site.quality = QUALITY_EXACT;
    patch_apply(&options->settings, &reel.site);
    return reel;
}

static bool render_film(const struct options *options, struct error *err)
{
    struct cluster cluster;
    if (!cluster_join(&cluster, err))
        return false;
    struct show *show = read_for_film(options, err);
    bool ok = cluster_agree(&cluster, show, err) && show &&
              film_make(&(struct film_desc){&cluster, options->output, describe_reel(options, show),
                                            describe_picture(options), options->film.restarts},
                        err);
    show_unref(show);
    cluster_leave(&cluster);
    /* The leader speaks for all. */
    return ok || cluster.rank > 0;
}

bool render_run(const struct options *given, struct error *err)
{
    /* A still of a cube may have any name that ends in .png. */
    if (film_is_named_by(given->output) &&
        (show_recognise(given->source, NULL) || !file_has_extension(given->output, ".png")))
        return render_film(given, err);
    struct options options = *given;
    venue_ref(options.venue);
    bool ok = render_still(&options, err);
    venue_unref(options.venue);
    return ok;
}

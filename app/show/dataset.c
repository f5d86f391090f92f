#include "show/dataset.h"

#include "base/embedded.h"
#include "base/file.h"
#include "base/text.h"
#include "cube/fits.h"
#include "cube/line.h"
#include "model/model.h"
#include "scene/framing.h"
#include "show/dataset_file.h"
#include "show/scene_graph.h"

#include <errno.h>

extern const struct embedded_file embedded_datasets[];

/* A model's mask and catalogue have names too, but are not on offer by themselves. */
static bool is_companion(const char *name)
{
    return model_kind(name) == MODEL_MASK || model_kind(name) == MODEL_TABLE;
}

char **dataset_bundled_names(void)
{
    return embedded_config_names(embedded_datasets);
}

char *dataset_own_folder(void)
{
    return g_build_filename(g_get_user_data_dir(), "vitrine", "datasets", NULL);
}

char *dataset_resolve_source(const char *source, const char *folder)
{
    if (embedded_find_config(embedded_datasets, source) || is_companion(source) || g_path_is_absolute(source))
        return g_strdup(source);
    return folder ? file_resolve(source, folder) : file_absolute(source);
}

static bool explain_missing(const char *source, struct error *err)
{
    if (strpbrk(source, "./"))
        return false;
    g_auto(GStrv) names = dataset_bundled_names();
    g_autofree char *list = g_strjoinv(", ", names);
    struct error cause = *err;
    return error_set(err, "%s (the bundled datasets are %s)", cause.message, list);
}

/* Faults in the entries go to `file`, and any other to err. */
static bool describe(struct dataset *dataset, const char *source, const struct config_file *file, struct error *err)
{
    if (strlen(dataset->source) >= SOURCE_BYTES)
        return error_set(err, "%.200s...: a file's full name can be at most %d bytes", dataset->source,
                         SOURCE_BYTES - 1);
    if (is_companion(source)) {
        dataset->model = g_strdup(source);
        dataset->nature = NATURE_MODEL;
        return true;
    }
    const struct embedded_file *bundled = embedded_find_config(embedded_datasets, source);
    if (!bundled && !file_check(dataset->source, NULL, err)) {
        g_autofree char *name = g_path_get_basename(source);
        return explain_missing(name, err);
    }
    if (!bundled && !file_has_extension(source, ".cfg")) {
        dataset->file = g_strdup(dataset->source);
        return true;
    }
    config_t *config = dataset->config = g_new(config_t, 1);
    bool ok = config_load_source(config, embedded_datasets, dataset->source, err);
    if (ok)
        dataset_file_read(dataset, config, file);
    return ok;
}

static struct dataset *read_dataset(const char *source, GPtrArray *faults, bool checks_files)
{
    struct dataset *dataset = g_new0(struct dataset, 1);
    dataset->source = dataset_resolve_source(source, NULL);
    struct error err;
    if (!describe(dataset, source, &(struct config_file){dataset->source, faults, checks_files}, &err))
        g_ptr_array_add(faults, g_strdup(err.message));
    return dataset;
}

struct dataset *dataset_read(const char *source, struct error *err)
{
    g_autoptr(GPtrArray) faults = g_ptr_array_new_with_free_func(g_free);
    struct dataset *dataset = read_dataset(source, faults, false);
    if (!config_first_fault(faults, err))
        g_clear_pointer(&dataset, dataset_destroy);
    return dataset;
}

void dataset_list_faults(const char *source, GPtrArray *faults)
{
    struct dataset *dataset = read_dataset(source, faults, true);
    if (dataset->graph && !faults->len)
        plan_destroy(scene_graph_plan(dataset, 1, NULL, faults));
    dataset_destroy(dataset);
}

static void clear_line(struct dataset_line *line)
{
    g_free(line->range);
    g_free(line->rest);
    g_free(line->continuum);
}

void dataset_destroy(struct dataset *dataset)
{
    if (!dataset)
        return;
    g_free(dataset->source);
    g_free(dataset->title);
    g_free(dataset->credit);
    g_free(dataset->file);
    download_clear(&dataset->download);
    g_free(dataset->model);
    if (dataset->config)
        config_destroy(dataset->config);
    g_free(dataset->config);
    if (dataset->graph_files)
        g_ptr_array_unref(dataset->graph_files);
    clear_line(&dataset->line);
    clear_line(&dataset->ratio_line);
    g_free(dataset);
}

bool dataset_check_fetched(const struct dataset *dataset, struct error *err)
{
    int64_t size_bytes;
    if (!dataset->download.url ||
        (file_check(dataset->file, &size_bytes, err) && size_bytes == dataset->download.bytes))
        return true;
    g_autofree char *size = g_format_size((guint64)dataset->download.bytes);
    g_autofree char *command = text_shell_line((char *[]){program_invocation_name, "fetch", dataset->source, NULL});
    return error_set(err, "%s has not been fetched (%s); run: %s", dataset->source, size, command);
}

GPtrArray *dataset_sources_of(const struct scene *scene)
{
    GPtrArray *sources = g_ptr_array_new();
    g_ptr_array_add(sources, (char *)scene->look.data.source);
    const char *others[] = {scene->look.data.ratio_with, scene->look.data.mask_with};
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++)
        if (*others[i])
            g_ptr_array_add(sources, (char *)others[i]);
    return sources;
}

bool dataset_check_all_fetched(const struct scene *scene, struct error *err)
{
    g_autoptr(GPtrArray) sources = dataset_sources_of(scene);
    bool ok = true;
    for (guint i = 0; ok && i < sources->len; i++) {
        /* Any other fault is for whoever opens it to report. */
        struct dataset *dataset = dataset_read(sources->pdata[i], err);
        ok = !dataset || dataset_check_fetched(dataset, err);
        dataset_destroy(dataset);
    }
    return ok;
}

bool dataset_reads_file(const struct dataset *dataset, const char *path)
{
    for (guint i = 0; dataset->graph_files && i < dataset->graph_files->len; i++)
        if (file_same(dataset->graph_files->pdata[i], path))
            return true;
    return file_same(dataset->source, path) || (dataset->file && file_same(dataset->file, path));
}

static bool belongs_to_last_dataset(const struct setting *setting, const struct scene *scene)
{
    if (setting->flags & SETTING_OF_DATASET)
        return true;
    if (scene->look.focus == TOGGLE_ON && framing_sets(setting))
        return true;
    return setting->type == SETTING_LEVEL && ((const struct level *)setting_member(setting, scene))->kind == LEVEL_DATA;
}

void dataset_enter(const struct dataset *dataset, const struct patch *overrides, struct scene *scene)
{
    struct scene defaults = scene_default(), last = *scene;
    for (const struct setting *setting = settings; setting->name; setting++)
        if (belongs_to_last_dataset(setting, &last))
            setting_copy(setting, &defaults, scene);
    patch_apply(&dataset->settings, scene);
    patch_apply(overrides, scene);
    g_strlcpy(scene->look.data.source, dataset->source, SOURCE_BYTES);
    scene->look.data.revision++;
    scene->previous_mix = 0;
}

static struct cube *open_whole(const struct dataset *dataset, const struct dataset_open_desc *desc, struct error *err)
{
    if (dataset->graph) {
        error_set(err, "%s is a scene of volumes, and a data cube is needed here", dataset->source);
        return NULL;
    }
    if (dataset->model) {
        struct model_desc model = {.name = dataset->model, .seed = dataset->seed, .progress = desc->progress};
        memcpy(model.shape, dataset->shape, sizeof model.shape);
        return model_generate(&model, err);
    }
    if (!dataset_check_fetched(dataset, err))
        return NULL;
    const struct data_key *own = &dataset->settings.values.look.data;
    const char *hdu = desc->hdu ? desc->hdu : own->hdu, *stokes = desc->stokes ? desc->stokes : own->stokes;
    return fits_open_cube(
        &(struct fits_desc){dataset->file, *hdu ? hdu : NULL, *stokes ? stokes : NULL, desc->progress, desc->for_mask},
        err);
}

struct cube *dataset_open(const struct dataset *dataset, const struct dataset_open_desc *desc, struct error *err)
{
    struct cube *cube = open_whole(dataset, desc, err);
    if (cube && (dataset->nature == NATURE_MODEL || (dataset->nature == NATURE_OBSERVATION && cube->nature_is_guessed)))
        cube->is_model = dataset->nature == NATURE_MODEL;
    const struct dataset_line *line =
        desc->for_ratio && dataset->ratio_line.range ? &dataset->ratio_line : &dataset->line;
    if (cube && line->range) {
        struct cube *whole = cube;
        cube = cube_line(whole, &(struct line_desc){line->range, line->rest, line->continuum}, err);
        cube_unref(whole);
        if (!cube)
            error_prefix(err, "%s", dataset->source);
    }
    return cube;
}

#include "fetch/needs.h"

#include "show/show.h"

GPtrArray *needs_create(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)dataset_destroy);
}

static gboolean has_same_file(const void *a, const void *b)
{
    return g_str_equal(((const struct dataset *)a)->file, ((const struct dataset *)b)->file);
}

static bool add_dataset(GPtrArray *needs, const char *source, struct error *err)
{
    struct dataset *dataset = dataset_read(source, err);
    if (!dataset)
        return false;
    if (dataset->download.url && !g_ptr_array_find_with_equal_func(needs, dataset, has_same_file, NULL))
        g_ptr_array_add(needs, dataset);
    else
        dataset_destroy(dataset);
    return true;
}

static bool add_scene(GPtrArray *needs, const struct scene *scene, struct error *err)
{
    g_autoptr(GPtrArray) sources = dataset_sources_of(scene);
    for (guint i = 0; i < sources->len; i++)
        if (!add_dataset(needs, sources->pdata[i], err))
            return false;
    return true;
}

static bool add_cues(GPtrArray *needs, const GPtrArray *cues, struct error *err)
{
    for (guint i = 0; i < cues->len; i++)
        if (!add_scene(needs, cue_start(cues->pdata[i]), err))
            return false;
    return true;
}

static bool add_show(GPtrArray *needs, const char *source, struct error *err)
{
    struct show *show = show_read(source, NULL, err);
    bool ok = show && add_cues(needs, show->cues, err) && add_cues(needs, show->left_out, err) &&
              add_scene(needs, cue_start(show->safe), err);
    show_unref(show);
    return ok;
}

bool needs_add(GPtrArray *needs, const char *source, struct error *err)
{
    if (show_recognise(source, NULL))
        return add_show(needs, source, err);
    struct dataset *dataset = dataset_read(source, err);
    if (!dataset)
        return false;
    struct scene scene = show_fresh_scene(dataset, &(struct patch){0});
    dataset_destroy(dataset);
    return add_scene(needs, &scene, err);
}

GPtrArray *needs_of_bundled(void)
{
    GPtrArray *needs = needs_create();
    g_auto(GStrv) names = dataset_bundled_names();
    for (char **name = names; *name; name++)
        add_dataset(needs, *name, &(struct error){0});
    return needs;
}

/* vitrine check */
#include "base/config.h"
#include "base/log.h"
#include "base/text.h"
#include "cli/options.h"
#include "control/input/bindings_file.h"
#include "show/content.h"
#include "show/scene_graph.h"
#include "show/show.h"

#include <stdio.h>

/* Takes over the dataset. Reads the graph's files, but voxelises nothing. */
static bool check_graph(struct dataset *dataset, double detail, struct error *err)
{
    struct plan *plan = scene_graph_read(dataset, detail, NULL, err);
    bool ok = plan != NULL;
    plan_destroy(plan);
    dataset_destroy(dataset);
    return ok;
}

/* Opens each cube, and places the others on the first. Reads headers only. */
static bool check_cubes(const struct look *look, struct error *err)
{
    const struct data_key *key = &look->data;
    struct dataset *graph =
        *key->ratio_with || *key->mask_with || *key->catalogue_with ? NULL : content_find_graph(key);
    if (graph)
        return check_graph(graph, key->detail, err);
    struct cube *first = look_check_files(look, err) ? content_open_cube(key, ROLE_FIRST, NULL, NULL, NULL, err) : NULL;
    bool ok = first != NULL;
    for (enum role role = ROLE_SECOND; ok && role < ROLE_COUNT; role++) {
        if (!*data_key_source(key, role))
            continue;
        struct cube *other = content_open_cube(key, role, first, NULL, NULL, err);
        ok = other != NULL;
        cube_unref(other);
    }
    if (ok && *key->catalogue_with) {
        struct catalogue *catalogue = content_open_catalogue(key, first, err);
        ok = catalogue != NULL;
        catalogue_unref(catalogue);
    }
    cube_unref(first);
    return ok;
}

static gboolean has_same_data(const void *a, const void *b)
{
    return data_key_equal(&cue_start(a)->look.data, &cue_start(b)->look.data);
}

static void check_show(const char *source, GPtrArray *faults)
{
    struct show *show = show_read_all(source, NULL, faults);
    g_autoptr(GPtrArray) checked = g_ptr_array_new();
    for (guint i = 0; show && i <= show->cues->len; i++) {
        struct cue *cue = i < show->cues->len ? show->cues->pdata[i] : show->safe;
        if (g_ptr_array_find_with_equal_func(checked, cue, has_same_data, NULL))
            continue;
        g_ptr_array_add(checked, cue);
        struct error err;
        if (!check_cubes(&cue_start(cue)->look, &err))
            g_ptr_array_add(faults, g_strdup_printf("%s: %s", cue->place, err.message));
    }
    if (show && show->left_out->len)
        log_line("%u optional cue%s left out until the show's data are fetched", show->left_out->len,
                 show->left_out->len == 1 ? " is" : "s are");
    show_unref(show);
}

static void check_dataset(const struct options *options, GPtrArray *faults)
{
    struct scene scene;
    struct error err;
    dataset_list_faults(options->source, faults);
    if (!faults->len && !(options_scene(options, &scene, &err) && check_cubes(&scene.look, &err)))
        g_ptr_array_add(faults, g_strdup(err.message));
}

bool check_run(const struct options *options, struct error *err)
{
    g_autoptr(GPtrArray) faults = g_ptr_array_new_with_free_func(g_free);
    if (venue_recognise(options->source))
        venue_unref(venue_read_all(options->source, NULL, faults));
    else if (show_recognise(options->source, NULL))
        check_show(options->source, faults);
    else if (bindings_recognise(options->source))
        bindings_list_faults(options->source, faults);
    else
        check_dataset(options, faults);
    config_sort_faults(faults);
    for (guint i = 0; i < faults->len; i++) {
        g_autofree char *line = text_printable(faults->pdata[i]);
        fprintf(stderr, "%s\n", line);
    }
    if (faults->len)
        return error_set(err, "%u fault%s", faults->len, faults->len == 1 ? "" : "s");
    puts("no faults found");
    return true;
}

#include "show/show.h"

#include "base/embedded.h"
#include "base/file.h"
#include "base/text.h"
#include "show/show_file.h"

extern const struct embedded_file embedded_shows[];

char *show_resolve_source(const char *source)
{
    return embedded_find_config(embedded_shows, source) ? g_strdup(source) : dataset_resolve_source(source, NULL);
}

char **show_bundled_names(void)
{
    return embedded_config_names(embedded_shows);
}

bool show_recognise(const char *source, char **title)
{
    if (!embedded_find_config(embedded_shows, source) && !file_has_extension(source, ".cfg"))
        return false;
    config_t config;
    struct error err;
    bool is_show = config_load_source(&config, embedded_shows, source, &err) && show_file_recognise(&config);
    const config_setting_t *entry = is_show && title ? config_member(config_root_setting(&config), "title") : NULL;
    if (entry)
        *title = config_text(entry);
    config_destroy(&config);
    return is_show;
}

struct scene show_fresh_scene(const struct dataset *dataset, const struct patch *show_settings)
{
    struct scene scene = scene_default();
    dataset_enter(dataset, show_settings, &scene);
    struct error err;
    if (!patch_has(show_settings, setting_find("overlay", &err)))
        scene.overlay = OVERLAY_SHOW;
    return scene;
}

bool show_parse_time(const char *text, double *time_s, struct error *err)
{
    *time_s = INFINITY;
    return strcmp(text, "end") == 0 ||
           (number_parse(text, time_s, NULL) && *time_s >= 0 && *time_s <= SHOW_LONGEST_S) ||
           error_set(err, "a time in a cue is 0 to %.0f seconds, or end, not '%.200s'", SHOW_LONGEST_S, text);
}

static void clear_caption(void *caption)
{
    json_decref(((struct caption *)caption)->text);
}

struct cue *cue_create(const struct scene *scene)
{
    struct cue *cue = g_new0(struct cue, 1);
    cue->path = g_array_new(false, false, sizeof(struct waypoint));
    g_array_append_vals(cue->path, &(struct waypoint){0, *scene}, 1);
    cue->captions = g_array_new(false, false, sizeof(struct caption));
    g_array_set_clear_func(cue->captions, clear_caption);
    return cue;
}

void cue_destroy(struct cue *cue)
{
    if (!cue)
        return;
    g_free(cue->title);
    g_free(cue->notes);
    g_free(cue->place);
    g_array_unref(cue->path);
    g_array_unref(cue->captions);
    json_decref(cue->narration);
    g_free(cue);
}

static struct show *read_show(const char *source, const struct patch *overrides, bool checks_files, GPtrArray *faults)
{
    struct show *show = g_atomic_rc_box_new0(struct show);
    show->source = show_resolve_source(source);
    show->languages = g_ptr_array_new_with_free_func(g_free);
    show->cues = g_ptr_array_new_with_free_func((GDestroyNotify)cue_destroy);
    show->left_out = g_ptr_array_new_with_free_func((GDestroyNotify)cue_destroy);
    if (overrides)
        show->overrides = *overrides;
    guint earlier = faults->len;
    config_t config;
    struct error err;
    if (config_load_source(&config, embedded_shows, show->source, &err))
        show_file_read(show, &config, checks_files, faults);
    else
        g_ptr_array_add(faults, g_strdup(err.message));
    config_destroy(&config);
    if (faults->len > earlier)
        g_clear_pointer(&show, show_unref);
    return show;
}

static struct show *read_to_first_fault(const char *source, const struct patch *overrides, bool checks_files,
                                        struct error *err)
{
    g_autoptr(GPtrArray) faults = g_ptr_array_new_with_free_func(g_free);
    struct show *show = read_show(source, overrides, checks_files, faults);
    config_first_fault(faults, err);
    return show;
}

struct show *show_read_all(const char *source, const struct patch *overrides, GPtrArray *faults)
{
    return read_show(source, overrides, true, faults);
}

struct show *show_read(const char *source, const struct patch *overrides, struct error *err)
{
    return read_to_first_fault(source, overrides, true, err);
}

struct show *show_read_unchecked(const char *source, struct error *err)
{
    return read_to_first_fault(source, NULL, false, err);
}

struct show *show_ref(struct show *show)
{
    return g_atomic_rc_box_acquire(show);
}

static void clear_show(void *pointer)
{
    struct show *show = pointer;
    g_free(show->source);
    g_free(show->title);
    g_ptr_array_unref(show->languages);
    g_ptr_array_unref(show->cues);
    g_ptr_array_unref(show->left_out);
    cue_destroy(show->safe);
}

void show_unref(struct show *show)
{
    if (show)
        g_atomic_rc_box_release_full(show, clear_show);
}

bool show_check_cue(const struct show *show, int number, struct error *err)
{
    return (number >= 1 && number <= show_cue_count(show)) ||
           error_set(err, "there is no cue %d: the show has cues 1 to %d", number, show_cue_count(show));
}

int show_next_cue(const struct show *show, int number)
{
    return number < show_cue_count(show) ? number + 1 : show->loops;
}

int show_match_cue(const struct show *show, int number, const struct show *edited)
{
    const char *title = show_cue(show, number)->title;
    int best = 0;
    for (int other = 1; other <= show_cue_count(edited); other++)
        if (strcmp(show_cue(edited, other)->title, title) == 0 && (!best || abs(other - number) < abs(best - number)))
            best = other;
    return best ? best : MIN(number, show_cue_count(edited));
}

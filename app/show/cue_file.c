#include "show/cue_file.h"

#include "audio/sound_file.h"
#include "base/file.h"
#include "base/text.h"
#include "show/content.h"
#include "show/settings_file.h"
#include "show/timeline.h"

enum { MOST_WAYPOINTS = 5000 };
static const double ORBIT_DEGREES_PER_S = 10, SWING_PERIOD_S = 30, SHORTEST_HOLD_S = 5;

static double read_seconds(struct show_reader *reader, const config_setting_t *group, const char *name)
{
    return entry_number(&reader->file, config_member(group, name), 0, SHOW_LONGEST_S, "seconds");
}

static bool enter_dataset(const struct show *show, const char *source, struct scene *scene, struct error *err)
{
    struct dataset *dataset = settings_file_check_source(source, err) ? dataset_read(source, err) : NULL;
    if (!dataset)
        return false;
    *scene = show_fresh_scene(dataset, &show->settings);
    dataset_destroy(dataset);
    return true;
}

/* `scene` is what the cue has if it names no dataset. */
static struct cue *read_start(struct show_reader *reader, const config_setting_t *group, struct scene scene)
{
    const config_setting_t *entry = config_member(group, "dataset");
    guint earlier_faults = reader->file.faults->len;
    g_autofree char *name = entry_text(&reader->file, entry);
    g_autofree char *source = name ? dataset_resolve_source(name, reader->folder) : NULL;
    struct error err;
    if (source && !enter_dataset(reader->show, source, &scene, &err))
        config_fault(&reader->file, entry, "%s", err.message);
    struct patch patch = {0};
    entry_settings(reader, config_member(group, "settings"), NULL, &patch);
    patch_apply(&patch, &scene);
    patch_apply(&reader->show->overrides, &scene);
    /* After an earlier fault, the missing file may only be its consequence. */
    if (!earlier_faults && !reader->file.faults->len && !look_check_files(&scene.look, &err))
        config_fault(&reader->file, group, "%s", err.message);
    struct cue *cue = cue_create(&scene);
    cue->place = config_place(&reader->file, group);
    return cue;
}

/* The `at` of an item in a list, which must be later than `earliest_s`. NaN after a fault. */
static double read_moment(struct show_reader *reader, const config_setting_t *group, double earliest_s)
{
    double at_s = read_seconds(reader, group, "at");
    if (!config_member(group, "at"))
        config_fault(&reader->file, group, "this needs at = SECONDS, counted from the start of the cue");
    else if (at_s <= earliest_s)
        config_fault(&reader->file, config_member(group, "at"), "at must be later than %s seconds",
                     number_format(earliest_s).text);
    return at_s > earliest_s ? at_s : NAN;
}

static void read_waypoint(struct show_reader *reader, const config_setting_t *group, struct cue *cue)
{
    if (!config_setting_is_group(group)) {
        config_fault(&reader->file, group, "a point of a path is written as a group: { at = 5; ... }");
        return;
    }
    const struct waypoint *last = &g_array_index(cue->path, struct waypoint, cue->path->len - 1);
    struct waypoint point = {read_moment(reader, group, last->at_s), last->scene};
    struct patch patch = {0};
    entry_settings(reader, group, "at", &patch);
    patch_apply(&patch, &point.scene);
    patch_apply(&reader->show->overrides, &point.scene);
    for (const struct setting *setting = settings; setting->name; setting++) {
        if (setting_equal(setting, &last->scene, &point.scene) ||
            setting_blend(setting, &last->scene, &point.scene, 0, &patch.values))
            continue;
        g_autofree char *from = setting_format(setting, &last->scene), *to = setting_format(setting, &point.scene);
        config_fault(
            &reader->file, group,
            "%s cannot glide from %s to %s: a path moves numbers of one kind, starting from the cue's settings",
            setting->name, from, to);
    }
    if (!isnan(point.at_s))
        g_array_append_val(cue->path, point);
}

/* This and the next three return how long their part of the cue lasts. */
static double read_path(struct show_reader *reader, const config_setting_t *list, struct cue *cue)
{
    int count = entry_list_length(&reader->file, list);
    reader->waypoint_count += count;
    if (count && reader->waypoint_count > MOST_WAYPOINTS)
        return config_fault(&reader->file, list, "the paths of a show can have at most %d points", MOST_WAYPOINTS);
    for (int i = 0; i < count; i++)
        read_waypoint(reader, config_item(list, i), cue);
    return g_array_index(cue->path, struct waypoint, cue->path->len - 1).at_s;
}

static double read_orbit(struct show_reader *reader, const config_setting_t *group, struct orbit *orbit)
{
    static const char *const names[] = {"turn", "speed", "swing", "time", NULL};
    if (!entry_is_group_of(&reader->file, group, "orbit", names))
        return 0;
    int kinds = 0;
    for (unsigned kind = ORBIT_TURN; kind <= ORBIT_SWING; kind++) {
        const config_setting_t *entry = config_member(group, names[kind - ORBIT_TURN]);
        double most = kind == ORBIT_TURN ? 36000 : 360;
        if (entry)
            *orbit = (struct orbit){kind, entry_number(&reader->file, entry, -most, most, "degrees"), 0};
        kinds += entry != NULL;
    }
    if (kinds != 1 || (orbit->kind == ORBIT_STEADY && config_member(group, "time")))
        config_fault(&reader->file, group, "an orbit has a turn or a swing, with or without a time, or else a speed");
    orbit->time_s = entry_number(&reader->file, config_member(group, "time"), 0.1, SHOW_LONGEST_S, "seconds");
    double gentle_s = fabs(orbit->degrees) / ORBIT_DEGREES_PER_S;
    if (isnan(orbit->time_s))
        orbit->time_s = orbit->kind == ORBIT_TURN ? fmax(2, gentle_s) : fmax(SWING_PERIOD_S, 4 * gentle_s);
    return orbit->kind == ORBIT_TURN ? orbit->time_s : 0;
}

static char *read_caption_text(struct show_reader *reader, const config_setting_t *entry)
{
    char *text = entry_prose(&reader->file, entry);
    if (text && strlen(text) >= CAPTION_BYTES)
        config_fault(&reader->file, entry,
                     "a caption can be at most %d bytes: divide it into several, each with its at", CAPTION_BYTES - 1);
    return text;
}

static double read_captions(struct show_reader *reader, const config_setting_t *entry, struct cue *cue)
{
    if (entry && !config_setting_is_list(entry)) {
        g_array_append_vals(cue->captions, &(struct caption){0, entry_translations(reader, entry, read_caption_text)},
                            1);
        return 0;
    }
    double last_s = -1;
    for (int i = 0, count = entry_list_length(&reader->file, entry); i < count; i++) {
        const config_setting_t *group = config_item(entry, i);
        if (!entry_is_group_of(&reader->file, group, "a caption in a list", (const char *[]){"at", "text", NULL}))
            continue;
        if (!config_member(group, "text"))
            config_fault(&reader->file, group, "this needs text = \"...\"; an empty one clears the caption");
        struct caption caption = {read_moment(reader, group, last_s),
                                  entry_translations(reader, config_member(group, "text"), read_caption_text)};
        g_array_append_val(cue->captions, caption);
        last_s = fmax(last_s, caption.at_s);
    }
    return last_s > 0 ? last_s + CAPTION_CHANGE_S : 0;
}

static char *read_sound_name(struct show_reader *reader, const config_setting_t *entry)
{
    g_autofree char *name = entry_text(&reader->file, entry);
    if (!name)
        return NULL;
    char *path = file_resolve(name, reader->folder);
    struct error err;
    double length_s;
    if (sound_file_measure(path, &length_s, &err))
        reader->narration_s = fmax(reader->narration_s, length_s);
    else
        config_fault(&reader->file, entry, "%s", err.message);
    return path;
}

/* The longest translation counts, so that a show has one timeline in every language. */
static double read_narration(struct show_reader *reader, const config_setting_t *entry, struct cue *cue)
{
    reader->narration_s = 0;
    cue->narration = entry_translations(reader, entry, read_sound_name);
    reader->show->is_narrated |= entry != NULL;
    return reader->narration_s;
}

static double read_action(struct show_reader *reader, const config_setting_t *group, struct cue *cue)
{
    double busy_s = read_path(reader, config_member(group, "path"), cue);
    busy_s = fmax(busy_s, read_orbit(reader, config_member(group, "orbit"), &cue->orbit));
    return fmax(busy_s, read_captions(reader, config_member(group, "caption"), cue));
}

static void read_timing(struct show_reader *reader, const config_setting_t *group, const struct scene *from,
                        double busy_s, struct cue *cue)
{
    cue->is_via_black = entry_is_second(&reader->file, config_member(group, "via"), "dissolve", "black");
    cue->follows = entry_is_second(&reader->file, config_member(group, "next"), "go", "auto");
    cue->transition_s = read_seconds(reader, group, "transition");
    cue->duration_s = read_seconds(reader, group, "duration");
    if (isnan(cue->transition_s)) {
        double gentle_s = departure_toward(cue->is_via_black ? cue_start(cue) : from, cue_start(cue)).duration_s;
        cue->transition_s = fmin(gentle_s, cue->duration_s);
    }
    busy_s = fmax(busy_s, cue->transition_s);
    if (cue->duration_s < busy_s - 1e-9)
        config_fault(&reader->file, config_member(group, "duration"),
                     "the duration is too short: this cue's transition, moves, captions and narration take %s seconds",
                     number_format(ceil(busy_s * 10) / 10).text);
    if (isnan(cue->duration_s) && cue->follows && !cue->narration)
        cue->duration_s = cue->transition_s + SHORTEST_HOLD_S;
    cue->duration_s = fmax(cue->duration_s, busy_s);
}

struct cue *cue_file_read(struct show_reader *reader, const config_setting_t *group, const struct cue *before)
{
    static const char *const names[] = {"title", "notes",   "dataset",   "settings", "transition", "via",      "orbit",
                                        "path",  "caption", "narration", "duration", "next",       "optional", NULL};
    struct scene from = before ? timeline_cue_end(before) : scene_default();
    if (!entry_is_group_of(&reader->file, group, "a cue", names))
        return cue_create(&from);
    if (!before && !config_member(group, "dataset"))
        config_fault(&reader->file, group, "the first cue needs a dataset, such as dataset = \"galaxy\";");
    struct cue *cue = read_start(reader, group, from);
    cue->title = entry_prose(&reader->file, config_member(group, "title"));
    cue->title = cue->title ? cue->title : g_strdup_printf("Cue %d", show_cue_count(reader->show) + 1);
    cue->notes = entry_prose(&reader->file, config_member(group, "notes"));
    double busy_s = read_action(reader, group, cue);
    busy_s = fmax(busy_s, read_narration(reader, config_member(group, "narration"), cue));
    read_timing(reader, group, before ? &from : cue_start(cue), busy_s, cue);
    return cue;
}

struct cue *cue_file_read_safe(struct show_reader *reader, const config_setting_t *group, const struct cue *first)
{
    static const char *const names[] = {"dataset", "settings", "orbit", "path", "caption", NULL};
    struct scene scene = *cue_start(first);
    struct error err; /* a fault here is the first cue's too */
    enter_dataset(reader->show, cue_start(first)->look.data.source, &scene, &err);
    if (!entry_is_group_of(&reader->file, group, "safe", names)) {
        patch_apply(&reader->show->overrides, &scene);
        struct cue *cue = cue_create(&scene);
        cue->place = g_strdup(first->place);
        return cue;
    }
    struct cue *cue = read_start(reader, group, scene);
    read_action(reader, group, cue);
    return cue;
}

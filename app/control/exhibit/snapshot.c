#include "control/exhibit/snapshot.h"

#include "control/tasks/tasks.h"

static bool is_set_by_show(const struct snapshot *snapshot)
{
    return *snapshot->show && (snapshot->position.is_safe || !snapshot->position.is_off_script);
}

struct snapshot snapshot_take(const struct stage *stage)
{
    const struct player *player = stage->player;
    struct snapshot snapshot = {.scene = stage->scene, .position = player->position};
    if (player->show) {
        g_strlcpy(snapshot.show, player->show->source, sizeof snapshot.show);
        snapshot.overrides = player->show->overrides;
    } else if (player->position.is_safe) {
        snapshot.scene = timeline_cue_scene(player->own_safe, 0, &stage->scene);
    }
    for (const struct setting *setting = settings; setting->name; setting++)
        if (stage->transitions.glides[setting - settings].duration_s > 0)
            setting_copy(setting, &stage->transitions.to, &snapshot.scene);
    return snapshot;
}

bool snapshot_is_pending(const struct stage *stage)
{
    return stage->tasks.length || stage->player->request.move;
}

static struct patch settings_of(const struct snapshot *snapshot)
{
    struct patch patch = {0};
    for (const struct setting *setting = settings; setting->name; setting++)
        if (setting->flags & SETTING_OF_SITE || !is_set_by_show(snapshot))
            patch_take(&patch, setting, &snapshot->scene);
    return patch;
}

/* Off the script, the operator's picture comes first, and the show is taken up behind it. */
bool snapshot_start(const struct snapshot *snapshot, struct stage *stage, struct error *err)
{
    struct patch patch = settings_of(snapshot);
    patch_apply(&patch, &stage->scene);
    return (is_set_by_show(snapshot) || tasks_open(stage, 0, snapshot->scene.look.data.source, &patch, err)) &&
           (!*snapshot->show ||
            tasks_open_at(stage, 0, snapshot->show, &snapshot->overrides, &snapshot->position, err));
}

/* A file's name need not be UTF-8, as JSON must. */
static json_t *escaped_json(const char *text)
{
    g_autofree char *escaped = g_strescape(text, NULL);
    return json_string(escaped);
}

static bool unescape(const char *escaped, char text[SOURCE_BYTES], struct error *err)
{
    for (const char *at = escaped; at && (at = strchr(at, '\\')); at += 2)
        if (!at[1])
            return error_set(err, "a name in it is cut short");
    g_autofree char *plain = g_strcompress(escaped ? escaped : "");
    g_strlcpy(text, plain, SOURCE_BYTES);
    return true;
}

static json_t *patch_json(const struct patch *patch)
{
    json_t *values = json_object();
    for (const struct setting *setting = settings; setting->name; setting++) {
        g_autofree char *text = patch_has(patch, setting) ? setting_format(setting, &patch->values) : NULL;
        if (text)
            json_object_set_new(values, setting->name, escaped_json(text));
    }
    return values;
}

static bool patch_parse(json_t *values, struct patch *patch, struct error *err)
{
    for (void *at = json_object_iter(values); at; at = json_object_iter_next(values, at)) {
        char text[SOURCE_BYTES];
        if (!unescape(json_string_value(json_object_iter_value(at)), text, err) ||
            !patch_set(patch, json_object_iter_key(at), text, err))
            return false;
    }
    return true;
}

json_t *snapshot_json(const struct snapshot *snapshot)
{
    const struct show_position *at = &snapshot->position;
    struct patch patch = settings_of(snapshot);
    return json_pack("{so so so so si sb sb sb s[ff]}", "source", escaped_json(snapshot->scene.look.data.source),
                     "settings", patch_json(&patch), "show", escaped_json(snapshot->show), "overrides",
                     patch_json(&snapshot->overrides), "cue", at->cue, "paused", at->is_paused, "off_script",
                     at->is_off_script, "safe", at->is_safe, "clock", at->time_s, at->elapsed_s);
}

bool snapshot_parse(json_t *json, struct snapshot *snapshot, struct error *err)
{
    *snapshot = (struct snapshot){.scene = scene_default()};
    struct show_position *at = &snapshot->position;
    const char *source, *show;
    json_t *values, *overrides;
    int is_paused, is_off_script, is_safe;
    if (json_unpack(json, "{ss so ss so si sb sb sb s[FF]}", "source", &source, "settings", &values, "show", &show,
                    "overrides", &overrides, "cue", &at->cue, "paused", &is_paused, "off_script", &is_off_script,
                    "safe", &is_safe, "clock", &at->time_s, &at->elapsed_s) != 0 ||
        at->time_s < 0)
        return error_set(err, "it is incomplete");
    at->is_paused = is_paused;
    at->is_off_script = is_off_script;
    at->is_safe = is_safe;
    if (!unescape(source, snapshot->scene.look.data.source, err) || !unescape(show, snapshot->show, err))
        return false;
    struct patch patch = {0};
    if (!patch_parse(values, &patch, err) || !patch_parse(overrides, &snapshot->overrides, err))
        return false;
    patch_apply(&patch, &snapshot->scene);
    return true;
}

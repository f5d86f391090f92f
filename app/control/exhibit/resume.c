#include "control/exhibit/resume.h"

#include "base/clock.h"
#include "control/exhibit/state_file.h"
#include "control/exhibit/unattended.h"
#include "control/tasks/tasks.h"

/* Crashes in a row that lead to the source's safe picture, and to a dataset that needs no file. */
enum { SAFE_CRASHES = 3, HOPELESS_CRASHES = 5 };
/* A run this long ends the row. */
static const double HEALTHY_S = 60;
/* How soon the file follows a change, a drift such as a cue's clock, and nothing at all. */
static const double CHANGE_S = 0.1, DRIFT_S = 1, REFRESH_S = 60;

struct resume {
    struct resume_desc desc;
    struct state_file *file;
    json_t *state; /* as last written */
    int crashes;
    bool is_resuming, is_failing_to_save;
    double started_s, checked_s, written_s;
};

static json_t *request_digest(const struct resume_desc *desc)
{
    g_autoptr(GString) request = g_string_new(desc->source);
    for (const struct setting *setting = settings; setting->name; setting++) {
        if (!patch_has(desc->settings, setting))
            continue;
        g_autofree char *value = setting_format(setting, &desc->settings->values);
        g_string_append_printf(request, "\n%s=%s", setting->name, value);
    }
    g_string_append(request, desc->is_unattended ? "\nunattended" : "");
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, request->str, -1);
    return json_string(digest);
}

struct resume *resume_open(const struct resume_desc *desc, const char *socket_path)
{
    struct resume *resume = g_new(struct resume, 1);
    *resume = (struct resume){.desc = *desc, .file = state_file_open(socket_path), .started_s = clock_now_s()};
    json_auto_t *saved = state_file_read(resume->file), *request = request_digest(desc);
    if (json_equal(request, json_object_get(saved, "request"))) {
        resume->crashes = (int)CLAMP(json_integer_value(json_object_get(saved, "crashes")), 0, HOPELESS_CRASHES) + 1;
        resume->state = json_incref(saved);
    } else {
        resume->state = json_pack("{sO}", "request", request);
    }
    json_object_set_new(resume->state, "crashes", json_integer(resume->crashes));
    struct error told_later;
    state_file_write(resume->file, resume->state);
    state_file_finish(resume->file, &told_later);
    return resume;
}

void resume_close(struct resume *resume, bool is_clean)
{
    state_file_close(resume->file, is_clean);
    json_decref(resume->state);
    g_free(resume);
}

/* Whatever else is given up, a room that was dark stays dark. */
static void keep_darkness(const struct resume *resume, struct patch *patch)
{
    static const char *const names[] = {"blackout", "dimmer"};
    struct snapshot saved;
    struct error err;
    if (snapshot_parse(json_object_get(resume->state, "now"), &saved, &err))
        for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
            patch_take(patch, setting_find(names[i], &err), &saved.scene);
}

static bool start_afresh(const struct resume *resume, struct stage *stage, struct error *err)
{
    bool is_safe = resume->crashes >= SAFE_CRASHES;
    struct patch patch = *resume->desc.settings;
    for (const struct setting *setting = settings; setting->name && is_safe; setting++)
        patch.is_set[setting - settings] &= (setting->flags & SETTING_OF_SITE) != 0;
    keep_darkness(resume, &patch);
    const json_t *was_unattended = json_object_get(resume->state, "unattended");
    unattended_switch(stage, was_unattended ? json_is_true(was_unattended) : resume->desc.is_unattended);
    stage->scene = scene_default();
    patch_apply(&patch, &stage->scene);
    return tasks_open_at(stage, 0, resume->crashes >= HOPELESS_CRASHES ? "galaxy" : resume->desc.source, &patch,
                         &(struct show_position){.cue = is_safe, .is_safe = is_safe}, err);
}

static bool start_as_saved(const struct resume *resume, struct stage *stage, struct error *err)
{
    struct snapshot now, home;
    json_t *saved_home = json_object_get(resume->state, "home");
    if (!snapshot_parse(json_object_get(resume->state, "now"), &now, err) ||
        (saved_home && !snapshot_parse(saved_home, &home, err)))
        return false;
    if (saved_home)
        unattended_resume(stage, &home, json_is_true(json_object_get(resume->state, "visited")));
    else
        unattended_switch(stage, json_is_true(json_object_get(resume->state, "unattended")));
    return snapshot_start(&now, stage, err);
}

bool resume_start(struct resume *resume, struct stage *stage, struct error *err)
{
    if (resume->crashes >= SAFE_CRASHES)
        stage_tell(stage, "the renderer keeps crashing, so it is showing the safe picture");
    resume->is_resuming = resume->crashes < SAFE_CRASHES && json_object_get(resume->state, "now");
    if (!resume->is_resuming)
        return start_afresh(resume, stage, err);
    stage_tell(stage, "resuming after a crash");
    return start_as_saved(resume, stage, err) || resume_give_up(resume, stage, err);
}

bool resume_give_up(struct resume *resume, struct stage *stage, struct error *err)
{
    if (!resume->is_resuming)
        return false;
    resume->is_resuming = false;
    tasks_cancel(stage, "starting afresh");
    error_prefix(err, "starting afresh, since the saved state cannot be resumed");
    stage_tell(stage, err->message);
    return start_afresh(resume, stage, err);
}

static json_t *present_state(const struct resume *resume, const struct stage *stage)
{
    struct snapshot now = snapshot_take(stage);
    int crashes = clock_now_s() - resume->started_s < HEALTHY_S ? resume->crashes : 0;
    return json_pack("{sO si so sb sb so*}", "request", json_object_get(resume->state, "request"), "crashes", crashes,
                     "now", snapshot_json(&now), "unattended", unattended_is_on(stage), "visited",
                     stage->unattended->phase != UNATTENDED_ATTRACTING, "home",
                     unattended_has_home(stage) ? snapshot_json(&stage->unattended->home) : NULL);
}

/* A copy without what moves by itself all day. */
static json_t *without_drift(const json_t *state)
{
    json_t *copy = json_deep_copy(state), *now = json_object_get(copy, "now");
    json_object_del(json_object_get(now, "settings"), "camera.azimuth");
    json_object_del(now, "clock");
    return copy;
}

static double due_after_s(const json_t *written, const json_t *present)
{
    if (json_equal(written, present))
        return REFRESH_S;
    json_auto_t *before = without_drift(written), *after = without_drift(present);
    return json_equal(before, after) ? DRIFT_S : 0;
}

void resume_save(struct resume *resume, struct stage *stage)
{
    double now_s = clock_now_s();
    if (!stage->content || (resume->is_resuming && snapshot_is_pending(stage)) ||
        now_s - resume->checked_s < CHANGE_S || state_file_is_busy(resume->file))
        return;
    resume->checked_s = now_s;
    resume->is_resuming = false;
    struct error err;
    bool has_saved = state_file_finish(resume->file, &err);
    if (!has_saved && !resume->is_failing_to_save) {
        error_prefix(&err, "a crash could not be resumed");
        stage_tell(stage, err.message);
    }
    resume->is_failing_to_save = !has_saved;
    json_auto_t *present = present_state(resume, stage);
    if (now_s - resume->written_s < due_after_s(resume->state, present))
        return;
    resume->written_s = now_s;
    json_decref(resume->state);
    resume->state = json_incref(present);
    state_file_write(resume->file, resume->state);
}

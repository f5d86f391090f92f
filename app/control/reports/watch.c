#include "control/reports/watch.h"

#include "base/clock.h"
#include "control/player/player.h"
#include "control/reports/ramp.h"
#include "control/reports/report.h"

/* A glide changes a setting every frame, which is more than a terminal can use. */
static const double SHORTEST_GAP_S = 0.03, STATUS_PERIOD_S = 0.25;

struct watch {
    bool is_stale;
    struct scene scene;
    struct subject *subject;
    json_t *histogram, *show;
    int cue;
    enum toggle blackout;
    double sent_s, status_s;
};

struct watch *watch_create(void)
{
    return g_new0(struct watch, 1);
}

void watch_destroy(struct watch *watch)
{
    subject_release(watch->subject);
    json_decref(watch->histogram);
    json_decref(watch->show);
    g_free(watch);
}

void watch_refresh(struct watch *watch)
{
    watch->is_stale = true;
}

static void publish_subject(struct stage *stage, struct subject *subject)
{
    struct watch *watch = stage->watch;
    g_clear_pointer(&watch->subject, subject_release);
    watch->subject = subject ? subject_ref(subject) : NULL;
    json_t *histogram = report_histogram(stage);
    if (watch->is_stale || !json_equal(histogram, watch->histogram))
        server_broadcast(stage->server, "histogram", json_incref(histogram));
    server_broadcast(stage->server, "ramp", ramp_json(subject, histogram));
    json_decref(watch->histogram);
    watch->histogram = histogram;
}

static void publish_title(const struct stage *stage, const struct subject *subject)
{
    g_autofree char *name = content_title(subject->desc.content);
    g_autofree char *title = g_strdup_printf("%s%s - Vitrine", name, subject_cube(subject)->is_model ? " (model)" : "");
    display_set_title(stage->presenter->display, title);
}

static bool show_has_changed(const struct stage *stage)
{
    struct watch *watch = stage->watch;
    json_t *show = report_show_state(stage);
    bool has_changed = !json_equal(show, watch->show) || watch->cue != stage->player->position.cue ||
                       watch->blackout != stage->scene.blackout;
    json_decref(watch->show);
    watch->show = show;
    watch->cue = stage->player->position.cue;
    watch->blackout = stage->scene.blackout;
    return has_changed;
}

void watch_publish(struct stage *stage)
{
    struct watch *watch = stage->watch;
    struct subject *subject = stage->presenter->shown.subject;
    double now_s = clock_now_s();
    if (show_has_changed(stage))
        watch->status_s = watch->sent_s = -INFINITY;
    if (!watch->is_stale && now_s - watch->sent_s < SHORTEST_GAP_S)
        return;
    if (watch->is_stale || !scene_equal(&watch->scene, &stage->scene)) {
        server_broadcast(stage->server, "settings", report_settings(&stage->scene));
        watch->scene = stage->scene;
        watch->sent_s = now_s;
    }
    if (subject && (!watch->subject || watch->subject->desc.content != subject->desc.content))
        publish_title(stage, subject);
    bool has_changed = watch->is_stale || subject != watch->subject;
    if (has_changed || now_s - watch->status_s >= STATUS_PERIOD_S) {
        server_broadcast(stage->server, "status", report_status(stage));
        watch->status_s = now_s;
    }
    if (has_changed)
        publish_subject(stage, subject);
    watch->is_stale = false;
}

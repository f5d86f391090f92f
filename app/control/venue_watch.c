#include "control/venue_watch.h"

#include "base/clock.h"
#include "base/job.h"
#include "base/log.h"

static const double CHECK_PERIOD_S = 0.5;

struct venue_watch {
    struct venue *latest; /* the last that could be read */
    bool is_unreadable;
    struct error fault;
    double next_check_s;

    struct job *job;
    bool has_tried;
    struct venue *read;
    struct error err;
};

struct venue_watch *venue_watch_create(struct venue *venue)
{
    if (!venue || !g_hash_table_size(venue->files))
        return NULL;
    struct venue_watch *watch = g_new0(struct venue_watch, 1);
    watch->latest = venue_ref(venue);
    return watch;
}

void venue_watch_destroy(struct venue_watch *watch)
{
    if (!watch)
        return;
    job_finish(watch->job);
    venue_unref(watch->read);
    venue_unref(watch->latest);
    g_free(watch);
}

/* A fault may be mended in a file that the last good venue never named. */
static void reread(void *context)
{
    struct venue_watch *watch = context;
    watch->has_tried = watch->is_unreadable || venue_is_edited(watch->latest);
    if (watch->has_tried)
        watch->read = venue_read(watch->latest->source, watch->latest->only, &watch->err);
}

/* Only what the edit has changed, so that it does not undo what the operator has set. */
static void take_settings(struct stage *stage, const struct venue *old, const struct venue *edited)
{
    struct scene before = scene_default(), after = before;
    patch_apply(&old->settings, &before);
    patch_apply(&edited->settings, &after);
    for (const struct setting *setting = settings; setting->name; setting++)
        if (!setting_equal(setting, &before, &after))
            stage_set(stage, setting, &after, 0);
}

static bool take_venue(struct display *display, struct stage *stage, struct venue *edited, struct error *err)
{
    struct venue *old = venue_ref(display_venue(display));
    bool is_same = strcmp(old->digest, edited->digest) == 0, ok = is_same || display_set_venue(display, edited, err);
    if (ok && !is_same && stage) {
        take_settings(stage, old, edited);
        stage_tell(stage, "the venue has been reloaded");
    }
    venue_unref(old);
    return ok;
}

static void take_reading(struct venue_watch *watch, struct display *display, struct stage *stage)
{
    watch->is_unreadable = !watch->read;
    if (watch->read) {
        venue_unref(watch->latest);
        watch->latest = g_steal_pointer(&watch->read);
        if (take_venue(display, stage, watch->latest, &watch->err))
            watch->err = (struct error){0};
    }
    if (*watch->err.message && strcmp(watch->err.message, watch->fault.message) != 0) {
        g_autofree char *message = g_strdup_printf("the venue stays as it was: %s", watch->err.message);
        if (stage)
            stage_tell(stage, message);
        else
            log_line("%s", message);
    }
    watch->fault = watch->err;
}

void venue_watch_advance(struct venue_watch *watch, struct display *display, struct stage *stage)
{
    if (!watch)
        return;
    if (watch->job && job_is_done(watch->job)) {
        g_clear_pointer(&watch->job, job_finish);
        watch->next_check_s = clock_now_s() + CHECK_PERIOD_S;
        if (watch->has_tried)
            take_reading(watch, display, stage);
    }
    if (!watch->job && clock_now_s() >= watch->next_check_s)
        watch->job = job_start(reread, watch);
}

const char *venue_watch_fault(const struct venue_watch *watch)
{
    return watch && *watch->fault.message ? watch->fault.message : NULL;
}

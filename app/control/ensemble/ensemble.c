#include "control/ensemble/ensemble.h"

#include "base/clock.h"
#include "base/log.h"
#include "control/ensemble/ensemble_review.h"
#include "control/ensemble/repertoire.h"
#include "control/reports/reading.h"
#include "control/venue_watch.h"

/* From the leader, before each frame. */
struct beat {
    bool quits;
    bool takes_refined;
    int rung;
    double time_s;
    struct scene scene;
    uint64_t subject, previous; /* serials */
    struct repertoire_news news;
    struct review_news review;
};

/* From all to all, once they have drawn: the greatest of each number, then a number from each rank. */
enum { ECHO_RUNG, ECHO_LAGS, ECHO_STATES, ECHO_FRAMES = ECHO_STATES + REPERTOIRE_MOST_LOOKS };

struct ensemble {
    struct cluster *cluster;
    struct presenter *presenter;
    struct repertoire *repertoire;
    struct beat beat;
    struct ensemble_review review;
    int64_t *echo;
    struct error last_failure;
};

static bool leads(const struct ensemble *ensemble)
{
    return ensemble->cluster->rank == 0;
}

struct ensemble *ensemble_create(struct cluster *cluster, struct presenter *presenter)
{
    if (cluster->size == 1)
        return NULL;
    struct ensemble *ensemble = presenter->ensemble = g_new0(struct ensemble, 1);
    ensemble->cluster = cluster;
    ensemble->presenter = presenter;
    cluster->patience_s = scene_default().cluster_patience_s;
    ensemble->repertoire = repertoire_create(cluster, presenter->renderer);
    ensemble->echo = g_new0(int64_t, ECHO_FRAMES + (gsize)cluster->size);
    presenter->governor.is_led = true;
    presenter->governor.wished_rung = GRADE_RUNGS - 1;
    return ensemble;
}

void ensemble_destroy(struct ensemble *ensemble)
{
    if (!ensemble)
        return;
    ensemble->beat.quits = true;
    if (leads(ensemble))
        cluster_broadcast(ensemble->cluster, &ensemble->beat, sizeof ensemble->beat, NULL, NULL);
    ensemble->presenter->ensemble = NULL;
    repertoire_destroy(ensemble->repertoire);
    ensemble_review_clear(&ensemble->review);
    g_free(ensemble->echo);
    g_free(ensemble);
}

enum step ensemble_share(struct ensemble *ensemble, struct subject *subject, struct error *err)
{
    return ensemble && subject ? repertoire_share(ensemble->repertoire, subject, err) : STEP_DONE;
}

double ensemble_longest_wait_s(const struct ensemble *ensemble)
{
    if (ensemble && !leads(ensemble))
        return -INFINITY;
    return ensemble && repertoire_is_busy(ensemble->repertoire) ? 0.85 * ensemble->presenter->period_s : INFINITY;
}

static void send_beat(struct ensemble *ensemble, const struct scene *scene)
{
    const struct presenter *presenter = ensemble->presenter;
    ensemble->beat = (struct beat){
        .takes_refined = !ensemble->echo[ECHO_LAGS],
        .rung = (int)ensemble->echo[ECHO_RUNG],
        .time_s = clock_now_s(),
        .scene = *scene,
        .subject = repertoire_serial(ensemble->repertoire, presenter->shown.subject),
        .previous = repertoire_serial(ensemble->repertoire, presenter->shown.previous),
        .news = repertoire_news(ensemble->repertoire),
        .review = ensemble_review_news(&ensemble->review, presenter),
    };
    cluster_broadcast(ensemble->cluster, &ensemble->beat, sizeof ensemble->beat, NULL, NULL);
}

double ensemble_begin_frame(struct ensemble *ensemble, const struct scene *scene)
{
    if (!ensemble)
        return clock_now_s();
    ensemble->cluster->patience_s = isnan(scene->cluster_patience_s) ? INFINITY : scene->cluster_patience_s;
    if (leads(ensemble))
        send_beat(ensemble, scene);
    const struct beat *beat = &ensemble->beat;
    repertoire_update(ensemble->repertoire, &beat->news);
    ensemble_review_exchange(&ensemble->review, ensemble->cluster, beat->review);
    if (!leads(ensemble)) {
        presenter_show(ensemble->presenter, repertoire_find(ensemble->repertoire, beat->subject),
                       repertoire_find(ensemble->repertoire, beat->previous));
        ensemble_review_follow(&ensemble->review, ensemble->presenter, &beat->scene);
    }
    if (beat->takes_refined)
        presenter_take_refined(ensemble->presenter);
    ensemble->presenter->governor.rung = beat->rung;
    return beat->time_s;
}

void ensemble_end_frame(struct ensemble *ensemble)
{
    if (!ensemble)
        return;
    const struct presenter *presenter = ensemble->presenter;
    int count = ECHO_FRAMES + ensemble->cluster->size;
    memset(ensemble->echo, 0, (size_t)count * sizeof *ensemble->echo);
    ensemble->echo[ECHO_RUNG] = presenter->governor.wished_rung;
    ensemble->echo[ECHO_LAGS] =
        presenter->has_picture && !presenter_is_exact(presenter) && presenter->refining != REFINED;
    ensemble->echo[ECHO_FRAMES + ensemble->cluster->rank] = (int64_t)presenter->frame + 1;
    repertoire_give_states(ensemble->repertoire, ensemble->echo + ECHO_STATES);
    glFinish();
    cluster_maximum(ensemble->cluster, ensemble->echo, count);
    repertoire_take_states(ensemble->repertoire, ensemble->echo + ECHO_STATES);
}

json_t *ensemble_report(const struct ensemble *ensemble)
{
    if (!ensemble)
        return json_null();
    json_t *frames = json_array();
    for (int rank = 0; rank < ensemble->cluster->size; rank++)
        json_array_append_new(frames, json_integer(ensemble->echo[ECHO_FRAMES + rank]));
    return json_pack("{si so}", "ranks", ensemble->cluster->size, "frames", frames);
}

/* A fault that comes back every frame is told once. */
static void tell_failure(struct ensemble *ensemble, const struct error *err)
{
    if (strcmp(ensemble->last_failure.message, err->message) != 0)
        cluster_tell(ensemble->cluster, err);
    ensemble->last_failure = *err;
}

static bool work_between_frames(void *context)
{
    struct ensemble *ensemble = context;
    if (repertoire_work(ensemble->repertoire))
        return true;
    struct error err;
    enum step step = presenter_refine(ensemble->presenter, &ensemble->beat.scene, 0, &err);
    if (step == STEP_FAILED)
        tell_failure(ensemble, &err);
    return step == STEP_WORKED;
}

/* Returns false when told to quit. */
static bool await_beat(struct ensemble *ensemble)
{
    struct beat next;
    cluster_broadcast(ensemble->cluster, &next, sizeof next, work_between_frames, ensemble);
    ensemble->beat = next;
    return !next.quits;
}

/* Only the leader takes input, but every window has to answer its desktop. */
static void drop_input(struct display *display)
{
    display_gather_input(display);
    for (struct input_event event; display_poll(display, &event);)
        continue;
}

bool ensemble_follow(struct ensemble *ensemble, struct error *err)
{
    struct presenter *presenter = ensemble->presenter;
    const struct scene *scene = &ensemble->beat.scene;
    struct venue_watch *watch = venue_watch_create(display_venue(presenter->display));
    struct profile *coming = NULL;
    bool ok = true;
    for (; ok && await_beat(ensemble); ok = display_check_context(err)) {
        if (!presenter_frame(presenter, scene, err))
            tell_failure(ensemble, err);
        /* A rank that always finds the next frame waiting must still get on with its work. */
        work_between_frames(ensemble);
        const struct subject *shown = presenter->shown.subject;
        reading_track(&presenter->profile, &coming, shown ? shown->desc.content : NULL, scene, (int[3]){0});
        venue_watch_advance(watch, presenter->display, NULL);
        drop_input(presenter->display);
        log_tend();
    }
    profile_release(coming);
    g_clear_pointer(&presenter->profile, profile_release);
    g_clear_pointer(&presenter->card, card_release);
    g_clear_pointer(&presenter->tally, tally_release);
    venue_watch_destroy(watch);
    return ok;
}

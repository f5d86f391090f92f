#include "display/headset/headset.h"

#include "base/clock.h"
#include "base/job.h"
#include "display/headset/frame.h"

static const double RETRY_S = 1;
/* Making a session needs the GL thread, so an attempt that gets that far and fails costs the window a frame. */
static const double RETRY_SESSION_S = 10;

struct headset {
    struct events *events;
    struct binding *binding;
    struct runtime *runtime; /* the search's alone while there is one */
    struct session *session;
    struct headset_frame frame;
    struct job *search;
    double search_at_s; /* when to look for the runtime again */
};

struct headset *headset_find(struct events *events, struct error *err)
{
    struct runtime *runtime = runtime_connect(err);
    if (!runtime)
        return NULL;
    struct headset *headset = g_new(struct headset, 1);
    *headset = (struct headset){.events = events, .runtime = runtime};
    return headset;
}

bool headset_start(struct headset *headset, struct error *err)
{
    if (!headset->binding)
        headset->binding = binding_create(err);
    if (headset->binding)
        headset->session = session_create(headset->runtime, headset->binding, err);
    if (headset->session)
        events_notice(headset->events, "showing in the headset: %s", headset->runtime->headset_name);
    return headset->session;
}

static void disconnect(struct headset *headset)
{
    g_clear_pointer(&headset->session, session_destroy);
    g_clear_pointer(&headset->runtime, runtime_disconnect);
    headset->frame = (struct headset_frame){0};
    if (headset->binding)
        binding_restore(headset->binding);
}

void headset_close(struct headset *headset)
{
    if (!headset)
        return;
    job_finish(headset->search);
    disconnect(headset);
    binding_destroy(headset->binding);
    g_free(headset);
}

bool headset_is_connected(const struct headset *headset)
{
    return headset->session;
}

static void leave_headset(struct headset *headset, const struct error *cause, double retry_s)
{
    bool is_final = headset->session && headset->session->has_exited;
    disconnect(headset);
    headset->search_at_s = is_final ? INFINITY : clock_now_s() + retry_s;
    events_notice(headset->events, "%s; the window carries on%s", cause->message,
                  is_final ? "" : " until the headset is back");
}

static void search_for_runtime(void *context)
{
    struct headset *headset = context;
    struct error still_away;
    headset->runtime = runtime_connect(&still_away);
}

static void try_to_resume(struct headset *headset)
{
    if (!headset->search && clock_now_s() >= headset->search_at_s)
        headset->search = job_start(search_for_runtime, headset);
    if (!headset->search || !job_is_done(headset->search))
        return;
    g_clear_pointer(&headset->search, job_finish);
    headset->search_at_s = clock_now_s() + RETRY_S;
    struct error err;
    if (headset->runtime && !headset_start(headset, &err))
        leave_headset(headset, &err, RETRY_SESSION_S);
}

void headset_begin_frame(struct headset *headset, struct display_frame *frame)
{
    if (!headset->session)
        try_to_resume(headset);
    struct session *session = headset->session;
    struct error err;
    if (!session)
        return;
    if (!session_poll(session, &err) ||
        (session->is_running && !headset_frame_begin(&headset->frame, session, frame, &err)))
        leave_headset(headset, &err, RETRY_S);
}

void headset_end_frame(struct headset *headset)
{
    struct error err;
    if (headset->frame.is_open && !headset_frame_end(&headset->frame, headset->session, &err))
        leave_headset(headset, &err, RETRY_S);
}

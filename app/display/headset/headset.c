#include "display/headset/headset.h"

#include "base/clock.h"
#include "base/job.h"
#include "base/text.h"
#include "display/headset/condition.h"
#include "display/headset/frame.h"
#include "display/headset/pose.h"

/* Where none has ever been seen or asked for, it looks less often. */
static const double RETRY_S = 1, RETRY_UNEXPECTED_S = 3;
/* Making a session needs the GL thread, so an attempt that gets that far and fails costs the window a frame. */
static const double RETRY_SESSION_S = 10;

struct headset {
    struct events *events;
    struct binding *binding;
    struct runtime *runtime;     /* the search's alone while there is one */
    struct error search_failure; /* likewise */
    struct session *session;
    struct headset_frame frame;
    struct job *search;
    double search_at_s; /* when to look for the runtime again; never, once the user has closed it */
    bool is_expected;
    struct error absence, told_absence;
    struct condition condition;
};

static void search_for_runtime(void *context)
{
    struct headset *headset = context;
    headset->runtime = runtime_connect(&headset->search_failure);
}

struct headset *headset_find(struct events *events)
{
    struct headset *headset = g_new0(struct headset, 1);
    headset->events = events;
    search_for_runtime(headset);
    return headset;
}

bool headset_is_found(const struct headset *headset)
{
    return headset->runtime;
}

static void disconnect(struct headset *headset)
{
    g_clear_pointer(&headset->session, session_destroy);
    g_clear_pointer(&headset->runtime, runtime_disconnect);
    headset->frame = (struct headset_frame){0};
    if (headset->binding)
        binding_restore(headset->binding);
}

/* A cause that keeps coming back is told once. */
static void leave_headset(struct headset *headset, const struct error *cause, double retry_s)
{
    bool is_final = headset->session && headset->session->has_exited;
    disconnect(headset);
    headset->search_at_s = is_final ? INFINITY : clock_now_s() + retry_s;
    condition_update(&headset->condition, is_final ? HEADSET_CLOSED : HEADSET_AWAY, NULL, headset->events);
    if (strcmp(headset->told_absence.message, cause->message) != 0)
        events_notice(headset->events, "%s; the window carries on%s", cause->message,
                      is_final ? "" : " until there is a headset");
    headset->absence = headset->told_absence = *cause;
}

static void start_session(struct headset *headset)
{
    struct error err;
    headset->is_expected = true;
    if (!headset->binding)
        headset->binding = binding_create(&err);
    if (headset->binding)
        headset->session = session_create(headset->runtime, headset->binding, &err);
    if (!headset->session) {
        leave_headset(headset, &err, RETRY_SESSION_S);
        return;
    }
    headset->absence = headset->told_absence = (struct error){0};
    condition_update(&headset->condition, HEADSET_ASLEEP, NULL, headset->events);
    events_notice(headset->events, "showing in the headset: %s", headset->runtime->headset_name);
}

static void conclude_search(struct headset *headset)
{
    headset->search_at_s = clock_now_s() + (headset->is_expected ? RETRY_S : RETRY_UNEXPECTED_S);
    if (headset->runtime)
        start_session(headset);
    else
        headset->absence = headset->search_failure;
}

void headset_start(struct headset *headset, bool is_expected)
{
    headset->is_expected = is_expected;
    if (is_expected && !headset->runtime)
        leave_headset(headset, &headset->search_failure, RETRY_S);
    else
        conclude_search(headset);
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

json_t *headset_json(const struct headset *headset)
{
    if (!headset)
        return json_null();
    const struct condition *condition = &headset->condition;
    return json_pack("{ss so so s[s? s?]}", "state", condition_name(condition), "name",
                     headset->session ? text_json(headset->runtime->headset_name) : json_null(), "cause",
                     headset->session ? json_null() : text_json(headset->absence.message), "controllers",
                     condition->models[0], condition->models[1]);
}

static void try_to_resume(struct headset *headset)
{
    if (!headset->search && clock_now_s() >= headset->search_at_s)
        headset->search = job_start(search_for_runtime, headset);
    if (!headset->search || !job_is_done(headset->search))
        return;
    g_clear_pointer(&headset->search, job_finish);
    conclude_search(headset);
}

static enum headset_state state_of(const struct session *session, const struct tracking *tracking)
{
    if (!session_is_visible(session))
        return HEADSET_ASLEEP;
    if (!tracking->has_head)
        return HEADSET_UNTRACKED;
    return session->state == XR_SESSION_STATE_FOCUSED ? HEADSET_SHOWING : HEADSET_UNFOCUSED;
}

void headset_begin_frame(struct headset *headset, struct display_frame *frame)
{
    if (!headset->session)
        try_to_resume(headset);
    struct session *session = headset->session;
    struct display_frame begun = *frame;
    struct error err;
    if (!session)
        return;
    if (!session_poll(session, &err) ||
        (session->is_running && !headset_frame_begin(&headset->frame, session, &begun, &err))) {
        leave_headset(headset, &err, RETRY_S);
        return;
    }
    *frame = begun;
    condition_update(&headset->condition, state_of(session, &frame->tracking), &frame->tracking, headset->events);
}

void headset_end_frame(struct headset *headset)
{
    struct error err;
    if (headset->frame.is_open && !headset_frame_end(&headset->frame, headset->session, &err))
        leave_headset(headset, &err, RETRY_S);
}

struct target headset_redraw_panel(struct headset *headset)
{
    struct target target;
    struct error err; /* a lost session shows at the frame's end */
    swapchain_acquire(headset->session->panel, &target, &err);
    headset->frame.has_redrawn_panel |= target.width > 0;
    return target;
}

void headset_show_panel(struct headset *headset, const struct transform *centre, double side_m)
{
    headset->frame.panel_pose = pose_of(centre);
    headset->frame.panel_side_m = (float)side_m;
}

void headset_recentre(struct headset *headset)
{
    if (headset->session)
        headset->session->room.wants_recentring = true;
}

void headset_tick(struct headset *headset, int hand, double strength)
{
    if (!headset->session)
        return;
    controllers_tick(&headset->session->controllers, hand, strength);
    binding_restore(headset->binding);
}

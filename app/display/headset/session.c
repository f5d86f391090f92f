#include "display/headset/session.h"

#include "render/overlay/gear.h"

#include <glib.h>

/* XR_EXT_user_presence, which is newer than the headers of Debian 12. */
enum { TYPE_PRESENCE_CHANGED = 1000470000 };
struct presence_changed {
    XrStructureType type;
    const void *next;
    XrSession session;
    XrBool32 is_present;
};

/* The picture can do without any of these. */
static void create_extras(struct session *session)
{
    struct error ignored;
    for (int eye = 0; eye < EYE_COUNT && session->runtime->takes_depth; eye++)
        session->depths[eye] = swapchain_create(session->binding, session->handle, session->runtime->eye_sizes[eye],
                                                SWAPCHAIN_DEPTH, &ignored);
    if (swapchain_has_alpha(session->swapchains[0]) && swapchain_has_alpha(session->swapchains[1]) &&
        session->runtime->blend_mode == XR_ENVIRONMENT_BLEND_MODE_OPAQUE)
        session->panel = swapchain_create(session->binding, session->handle, (XrExtent2Di){PANEL_PIXELS, PANEL_PIXELS},
                                          SWAPCHAIN_COLOR, &ignored);
}

static bool create_parts(struct session *session, struct error *err)
{
    if (!room_create(&session->room, session->handle, err) ||
        !controllers_attach(&session->controllers, session->runtime->instance, session->handle, err))
        return false;
    binding_restore(session->binding);
    for (int eye = 0; eye < EYE_COUNT; eye++) {
        session->swapchains[eye] =
            swapchain_create(session->binding, session->handle, session->runtime->eye_sizes[eye], SWAPCHAIN_COLOR, err);
        if (!session->swapchains[eye])
            return false;
    }
    create_extras(session);
    return true;
}

struct session *session_create(const struct runtime *runtime, const struct binding *binding, struct error *err)
{
    XrSession handle;
    if (!binding_create_session(binding, runtime, &handle, err))
        return NULL;
    struct session *session = g_new(struct session, 1);
    *session = (struct session){.runtime = runtime, .binding = binding, .handle = handle, .sensed = WEARING_UNKNOWN};
    if (create_parts(session, err))
        return session;
    session_destroy(session);
    return NULL;
}

void session_destroy(struct session *session)
{
    if (!session)
        return;
    binding_restore(session->binding);
    for (int eye = 0; eye < EYE_COUNT; eye++) {
        swapchain_destroy(session->swapchains[eye]);
        swapchain_destroy(session->depths[eye]);
    }
    swapchain_destroy(session->panel);
    xrDestroySession(session->handle); /* and its spaces */
    binding_restore(session->binding);
    g_free(session);
}

static bool enter_state(struct session *session, XrSessionState state, struct error *err)
{
    static const XrSessionBeginInfo stereo = {
        .type = XR_TYPE_SESSION_BEGIN_INFO, .primaryViewConfigurationType = XR_VIEW_CONFIGURATION_TYPE_PRIMARY_STEREO};
    session->state = state;
    switch (state) {
    case XR_SESSION_STATE_READY:
        session->is_running = BINDING_CALL(session->binding, err, xrBeginSession, session->handle, &stereo);
        return session->is_running;
    case XR_SESSION_STATE_STOPPING:
        session->is_running = false;
        return BINDING_CALL(session->binding, err, xrEndSession, session->handle);
    case XR_SESSION_STATE_LOSS_PENDING:
        return error_set(err, "the headset was disconnected");
    case XR_SESSION_STATE_EXITING:
        session->has_exited = true;
        return error_set(err, "Vitrine was closed in the headset");
    default: /* In the other states each frame is told whether it is wanted. */
        return true;
    }
}

static bool handle_event(struct session *session, const XrEventDataBuffer *event, struct error *err)
{
    if (event->type == XR_TYPE_EVENT_DATA_INSTANCE_LOSS_PENDING)
        return error_set(err, "the OpenXR runtime is shutting down");
    if (event->type == XR_TYPE_EVENT_DATA_VISIBILITY_MASK_CHANGED_KHR)
        memset(session->hidden, 0, sizeof session->hidden);
    if ((int)event->type == TYPE_PRESENCE_CHANGED)
        session->sensed = ((const struct presence_changed *)event)->is_present ? WEARING_YES : WEARING_NO;
    const XrEventDataReferenceSpaceChangePending *change = (const XrEventDataReferenceSpaceChangePending *)event;
    if (event->type == XR_TYPE_EVENT_DATA_REFERENCE_SPACE_CHANGE_PENDING &&
        change->referenceSpaceType == XR_REFERENCE_SPACE_TYPE_LOCAL)
        session->room.runtime_recentres_at = MAX(change->changeTime, 1);
    if (event->type == XR_TYPE_EVENT_DATA_INTERACTION_PROFILE_CHANGED || event->type == XR_TYPE_EVENT_DATA_EVENTS_LOST)
        return controllers_identify(&session->controllers, err);
    if (event->type == XR_TYPE_EVENT_DATA_SESSION_STATE_CHANGED)
        return enter_state(session, ((const XrEventDataSessionStateChanged *)event)->state, err);
    return true;
}

bool session_poll(struct session *session, struct error *err)
{
    for (;;) {
        XrEventDataBuffer event = {.type = XR_TYPE_EVENT_DATA_BUFFER};
        XrResult result = xrPollEvent(session->runtime->instance, &event);
        if (!binding_check(session->binding, result, "xrPollEvent", err))
            return false;
        if (result == XR_EVENT_UNAVAILABLE)
            return true;
        if (!handle_event(session, &event, err))
            return false;
    }
}

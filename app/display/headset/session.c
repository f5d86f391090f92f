#include "display/headset/session.h"

#include <glib.h>

static bool create_parts(struct session *session, struct error *err)
{
    XrReferenceSpaceCreateInfo room = {.type = XR_TYPE_REFERENCE_SPACE_CREATE_INFO,
                                       .referenceSpaceType = XR_REFERENCE_SPACE_TYPE_LOCAL,
                                       .poseInReferenceSpace.orientation.w = 1};
    if (!BINDING_CALL(session->binding, err, xrCreateReferenceSpace, session->handle, &room, &session->room))
        return false;
    for (int eye = 0; eye < EYE_COUNT; eye++) {
        session->swapchains[eye] =
            swapchain_create(session->binding, session->handle, session->runtime->eye_sizes[eye], err);
        if (!session->swapchains[eye])
            return false;
    }
    return true;
}

struct session *session_create(const struct runtime *runtime, const struct binding *binding, struct error *err)
{
    XrSession handle;
    if (!binding_create_session(binding, runtime, &handle, err))
        return NULL;
    struct session *session = g_new(struct session, 1);
    *session = (struct session){.runtime = runtime, .binding = binding, .handle = handle};
    if (create_parts(session, err))
        return session;
    session_destroy(session);
    return NULL;
}

void session_destroy(struct session *session)
{
    if (!session)
        return;
    for (int eye = 0; eye < EYE_COUNT; eye++)
        swapchain_destroy(session->swapchains[eye]);
    xrDestroySession(session->handle); /* and its spaces */
    binding_restore(session->binding);
    g_free(session);
}

static bool enter_state(struct session *session, XrSessionState state, struct error *err)
{
    static const XrSessionBeginInfo stereo = {
        .type = XR_TYPE_SESSION_BEGIN_INFO, .primaryViewConfigurationType = XR_VIEW_CONFIGURATION_TYPE_PRIMARY_STEREO};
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

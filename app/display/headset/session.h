/* One XrSession, from its creation until it ends or is lost: its handles and its state machine. */
#pragma once

#include "display/headset/controllers.h"
#include "display/headset/hidden.h"
#include "display/headset/room.h"
#include "display/headset/swapchain.h"

struct session {
    const struct runtime *runtime;
    const struct binding *binding;
    XrSession handle;
    XrSessionState state;
    enum wearing sensed; /* unknown unless the headset has a sensor for it */
    struct room room;
    struct controllers controllers;
    struct swapchain *swapchains[EYE_COUNT];
    struct swapchain *depths[EYE_COUNT], *panel; /* NULL where the runtime takes none */
    struct hidden_area hidden[EYE_COUNT];
    bool is_running; /* between xrBeginSession and xrEndSession, when frames must keep coming */
    bool has_exited; /* the user ended it, so it must not start again by itself */
};

/* The runtime and the binding must outlive the result. */
struct session *session_create(const struct runtime *runtime, const struct binding *binding, struct error *err);
void session_destroy(struct session *session); /* Accepts NULL, and a session in any state. */

/* Acts on the runtime's events. False once the session is over and can only be destroyed; err says why. */
bool session_poll(struct session *session, struct error *err);

static inline bool session_is_visible(const struct session *session)
{
    return session->state == XR_SESSION_STATE_VISIBLE || session->state == XR_SESSION_STATE_FOCUSED;
}

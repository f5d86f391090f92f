/* A session's OpenXR actions: the hands' poses, buttons and motors. */
#pragma once

#include "display/headset/profiles.h"
#include "display/headset/runtime.h"

struct controllers {
    XrInstance instance;
    XrSession session;
    XrActionSet set;
    XrAction actions[ACTION_COUNT];
    XrPath hands[HAND_COUNT];
    XrSpace aims[HAND_COUNT];
    const struct controller_profile *profiles[HAND_COUNT]; /* NULL until the runtime names one */
};

/* It works once for each instance. All that it makes ends with the session and the instance. */
bool controllers_attach(struct controllers *controllers, XrInstance instance, XrSession session, struct error *err);
/* For when the runtime says that the interaction profiles have changed. */
bool controllers_identify(struct controllers *controllers, struct error *err);
/* Leaves `out` alone without the focus. */
bool controllers_read(const struct controllers *controllers, XrSpace room, XrTime time,
                      struct controller out[HAND_COUNT], struct error *err);
void controllers_tick(const struct controllers *controllers, int hand, double strength);

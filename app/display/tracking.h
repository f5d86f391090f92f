/* What a headset knows of its wearer in one frame, with nothing of OpenXR in it. Poses are in the room. */
#pragma once

#include "base/vector.h"

#include <stdbool.h>

enum { HAND_COUNT = 2 }; /* left, then right */

enum control {
    CONTROL_TRIGGER,
    CONTROL_GRIP,
    CONTROL_PRIMARY,
    CONTROL_MENU,
    CONTROL_STICK_PRESS,
    CONTROL_STICK_UP,
    CONTROL_STICK_DOWN,
    CONTROL_STICK_LEFT,
    CONTROL_STICK_RIGHT,
    CONTROL_COUNT
};

struct controller {
    const char *model; /* NULL while it is off, or the runtime keeps it for its own menu */
    bool is_tracked;
    struct transform aim;              /* at its tip, pointing along -z */
    double pressures[CONTROL_COUNT];   /* from 0 to 1 */
    const char *labels[CONTROL_COUNT]; /* what each control is called; NULL where this model has none */
};

enum wearing { WEARING_NO, WEARING_UNKNOWN, WEARING_YES };

struct tracking {
    bool has_head;
    struct transform head; /* between the eyes, looking along -z */
    enum wearing wearing;
    struct controller controllers[HAND_COUNT];
    bool has_new_room; /* it has been recentred, so no earlier pose compares with these */
};

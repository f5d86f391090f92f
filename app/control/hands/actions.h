/* What each control of a hand does, and its hint. Both hands are alike. */
#pragma once

#include "display/tracking.h"

enum deed { DEED_COMMAND, DEED_TOOL, DEED_GRAB, DEED_PANEL };

struct hand_action {
    enum deed deed;
    const char *hint;    /* NULL for none; a tool has its own */
    const char *command; /* for DEED_COMMAND */
    bool repeats;        /* while it is held, and faster the harder it is pushed */
};

extern const struct hand_action hand_actions[CONTROL_COUNT];

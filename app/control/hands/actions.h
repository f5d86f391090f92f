/* What each control of a hand does, and its hint. Both hands are alike. */
#pragma once

#include "display/tracking.h"

enum deed { DEED_COMMAND, DEED_TOOL, DEED_GRAB, DEED_PANEL };

struct hand_action {
    enum deed deed;
    bool repeats;        /* while it is held, and faster the harder it is pushed */
    const char *hint;    /* NULL for none; a tool has its own */
    const char *command; /* for DEED_COMMAND */
};

/* A nebula or clouds have no thresholds, so the stick differs there. */
const struct hand_action *hand_action(enum control control, bool is_scenery);

/* What each control of a hand does, and its hint. */
#pragma once

#include "display/tracking.h"

enum deed { DEED_COMMAND, DEED_TOOL, DEED_GRAB, DEED_PANEL };

struct hand_action {
    enum deed deed;
    bool repeats;        /* while it is held, and faster the harder it is pushed */
    const char *hint;    /* NULL for none; a tool has its own */
    const char *command; /* for DEED_COMMAND */
};

/* The stick differs in a nebula or clouds, which have no thresholds, and in the hand that gives a review's verdicts. */
enum stick_use { STICK_FOR_CUBE, STICK_FOR_SCENERY, STICK_FOR_REVIEW };

const struct hand_action *hand_action(enum control control, enum stick_use use);

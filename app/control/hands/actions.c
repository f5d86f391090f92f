#include "control/hands/actions.h"

#include <stddef.h>

const struct hand_action hand_actions[CONTROL_COUNT] = {
    [CONTROL_TRIGGER] = {DEED_TOOL},
    [CONTROL_GRIP] = {DEED_GRAB, "Grab; both to scale"},
    [CONTROL_PRIMARY] = {DEED_COMMAND, "Next tool", "step hands.tool"},
    [CONTROL_MENU] = {DEED_PANEL, "Panel"},
    [CONTROL_STICK_PRESS] = {DEED_COMMAND, "Recentre", "recentre"},
    [CONTROL_STICK_UP] = {DEED_COMMAND, "↕ lower, ↔ upper threshold", "step threshold.min", true},
    [CONTROL_STICK_DOWN] = {DEED_COMMAND, NULL, "step threshold.min -1", true},
    [CONTROL_STICK_LEFT] = {DEED_COMMAND, NULL, "step threshold.max -1", true},
    [CONTROL_STICK_RIGHT] = {DEED_COMMAND, NULL, "step threshold.max", true},
};

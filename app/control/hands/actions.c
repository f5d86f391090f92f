#include "control/hands/actions.h"

#include <stddef.h>

static const struct hand_action ACTIONS[CONTROL_COUNT] = {
    [CONTROL_TRIGGER] = {.deed = DEED_TOOL},
    [CONTROL_GRIP] = {DEED_GRAB, .hint = "Grab; both to scale"},
    [CONTROL_PRIMARY] = {DEED_COMMAND, .hint = "Next tool", "step hands.tool"},
    [CONTROL_MENU] = {DEED_PANEL, .hint = "Panel"},
    [CONTROL_STICK_PRESS] = {DEED_COMMAND, .hint = "Recentre", "recentre"},
    [CONTROL_STICK_UP] = {DEED_COMMAND, .repeats = true, "↕ lower, ↔ upper threshold", "step threshold.min"},
    [CONTROL_STICK_DOWN] = {DEED_COMMAND, .repeats = true, NULL, "step threshold.min -1"},
    [CONTROL_STICK_LEFT] = {DEED_COMMAND, .repeats = true, NULL, "step threshold.max -1"},
    [CONTROL_STICK_RIGHT] = {DEED_COMMAND, .repeats = true, NULL, "step threshold.max"},
};

static const struct hand_action IN_SCENERY[CONTROL_COUNT] = {
    [CONTROL_STICK_UP] = {DEED_COMMAND, .repeats = true, "↕ exposure, ↔ stars", "step exposure"},
    [CONTROL_STICK_DOWN] = {DEED_COMMAND, .repeats = true, NULL, "step exposure -1"},
    [CONTROL_STICK_LEFT] = {DEED_COMMAND, .repeats = true, NULL, "step stars.magnitude -1"},
    [CONTROL_STICK_RIGHT] = {DEED_COMMAND, .repeats = true, NULL, "step stars.magnitude"},
};

static const struct hand_action IN_REVIEW[CONTROL_COUNT] = {
    [CONTROL_STICK_PRESS] = {DEED_COMMAND, .hint = "Needs editing", "judge edit"},
    [CONTROL_STICK_UP] = {DEED_COMMAND, .hint = "↑ real, ↓ artefact", "judge real"},
    [CONTROL_STICK_DOWN] = {DEED_COMMAND, .command = "judge artefact"},
    [CONTROL_STICK_LEFT] = {DEED_COMMAND, .command = "previous"},
    [CONTROL_STICK_RIGHT] = {DEED_COMMAND, .hint = "← previous, → next", "next"},
};

const struct hand_action *hand_action(enum control control, enum stick_use use)
{
    const struct hand_action *other = use == STICK_FOR_REVIEW ? &IN_REVIEW[control] : &IN_SCENERY[control];
    return use != STICK_FOR_CUBE && other->command ? other : &ACTIONS[control];
}

/* How the headset and its controllers are doing, in words for the operator. */
#pragma once

#include "display/events.h"

enum headset_state {
    HEADSET_AWAY,
    HEADSET_CLOSED,
    HEADSET_ASLEEP,
    HEADSET_UNFOCUSED,
    HEADSET_UNTRACKED,
    HEADSET_SHOWING,
};

/* Start with zeroes. */
struct condition {
    enum headset_state state, told_state;
    double changed_s;
    bool has_shown;                 /* since the headset was last away */
    const char *models[HAND_COUNT]; /* of the controllers that are on */
    const char *told_models[HAND_COUNT];
};

/* Tells of a change once it has lasted a moment. `tracking` may be NULL. */
void condition_update(struct condition *condition, enum headset_state state, const struct tracking *tracking,
                      struct events *events);
const char *condition_name(const struct condition *condition);

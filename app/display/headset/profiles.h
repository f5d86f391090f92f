/* The controllers that Vitrine suggests bindings for. A runtime maps other models onto one of them. */
#pragma once

#include "display/tracking.h"

enum action {
    ACTION_AIM,
    ACTION_TICK,
    ACTION_TRIGGER,
    ACTION_GRIP,
    ACTION_PRIMARY,
    ACTION_MENU,
    ACTION_STICK_PRESS,
    ACTION_STICK,
    /* A trackpad in place of a stick. A resting thumb must do nothing, so it counts only while it is pressed. */
    ACTION_PAD,
    ACTION_PAD_PRESS,
    ACTION_COUNT
};

struct controller_profile {
    const char *path, *model;
    /* Each of these is for the left hand, then for the right where that differs. */
    const char *components[ACTION_COUNT][HAND_COUNT];
    const char *labels[CONTROL_STICK_UP + 1][HAND_COUNT];
};

/* Ends with a row of zeroes. */
extern const struct controller_profile controller_profiles[];

static inline const char *profile_pick(const char *const pair[HAND_COUNT], int hand)
{
    return pair[hand] ? pair[hand] : pair[0];
}

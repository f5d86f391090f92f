/* Gamepads, through GLFW's mapping of each model onto one layout. They may come and go at any time. */
#pragma once

#include "display/events.h"

enum { GAMEPADS_MAX = 16, GAMEPAD_BUTTONS = 15 };

struct gamepad {
    bool is_present;
    double repeat_at_s[GAMEPAD_BUTTONS]; /* 0 while the button is up */
    unsigned live_axes;                  /* a bit for each that has been seen at rest */
};

/* Start with zeroes. */
struct gamepads {
    struct gamepad pads[GAMEPADS_MAX];
    double gathered_s;
};

/* Needs an open window, though not its focus. */
void gamepads_gather_input(struct gamepads *gamepads, struct events *events);

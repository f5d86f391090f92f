/* Turns GLFW's two reports of a keystroke, the key and then any character, into input events. */
#pragma once

#include "display/display.h"

/* The last key that went down. Start with zeroes. */
struct keyboard {
    char us_key;
    bool is_repeat;
};

struct input_event keyboard_press(struct keyboard *keyboard, int key, bool is_repeat, int modifiers);
struct input_event keyboard_type(const struct keyboard *keyboard, unsigned character);

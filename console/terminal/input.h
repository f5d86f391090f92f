/* Keys and the mouse. */
#pragma once

#include <stdbool.h>

#define CONTROL(letter) ((letter)&0x1f)

/* A key is its Unicode character, or one of these. */
enum {
    PRESS_TAB = '\t',
    PRESS_ENTER = '\r',
    PRESS_ESCAPE = 27,
    PRESS_BACKSPACE = 127,
    PRESS_OTHER = 0x110000,
    PRESS_UP,
    PRESS_DOWN,
    PRESS_LEFT,
    PRESS_RIGHT,
    PRESS_SHIFT_UP,
    PRESS_SHIFT_DOWN,
    PRESS_SHIFT_LEFT,
    PRESS_SHIFT_RIGHT,
    PRESS_SHIFT_TAB,
    PRESS_HOME,
    PRESS_END,
    PRESS_DELETE,
    PRESS_PAGE_UP,
    PRESS_PAGE_DOWN,
    PRESS_F1,
    PRESS_F12 = PRESS_F1 + 11,
    PASTE_BEGIN,
    PASTE_END,
    MOUSE_CLICK,
    MOUSE_DRAG,
    MOUSE_WHEEL_UP,
    MOUSE_WHEEL_DOWN,
};

struct input {
    int key;
    int x, y; /* of the mouse */
};

/* False when nothing more is waiting. */
bool input_read(struct input *input);
/* A character, or a name such as Space, PageUp, F8 or an arrow's glyph. 0 if a terminal has no such key. */
int input_key_named(const char *name);

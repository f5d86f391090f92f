/* Turns GLFW's reports of buttons and movement into drags, pointing and touches. */
#pragma once

#include "display/events.h"

/* Lengths are in the cursor's units, which are not pixels on every HiDPI screen. */
struct mouse {
    struct events *events;
    int width, height; /* of its window */
    double x, y;
    double rest_x, rest_y; /* where it last counted as touched; NaN at first, and after the window has moved under it */
    bool is_dragging;
    int drag_button;
    enum input_kind drag_kind;
    enum pointing drag_pointing;
};

void mouse_press(struct mouse *mouse, int button, bool is_down, int modifiers);
/* `has_control` says that a Ctrl key is down. */
void mouse_move(struct mouse *mouse, double x, double y, bool has_control);

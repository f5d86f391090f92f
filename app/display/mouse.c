#include "display/mouse.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

/* A mouse on a shaking table moves less than this. */
static const double LEAST_TOUCH = 8;

static bool is_pointing(const struct mouse *mouse)
{
    return mouse->is_dragging && mouse->drag_kind == INPUT_POINT;
}

static void point(const struct mouse *mouse, enum pointing pointing)
{
    if (mouse->width > 0 && mouse->height > 0)
        events_add(mouse->events, (struct input_event){.kind = INPUT_POINT,
                                                       .pointing = pointing,
                                                       .x = (mouse->x + 0.5) / mouse->width,
                                                       .y = 1 - (mouse->y + 0.5) / mouse->height});
}

static void end_drag(struct mouse *mouse)
{
    if (is_pointing(mouse) && mouse->drag_pointing != POINTING_SLICE)
        point(mouse, mouse->drag_pointing == POINTING_BOX ? POINTING_BOX_END : POINTING_CURSOR_END);
    mouse->is_dragging = false;
}

void mouse_press(struct mouse *mouse, int button, bool is_down, int modifiers)
{
    events_add(mouse->events, (struct input_event){.kind = INPUT_TOUCH});
    if (is_down && button <= GLFW_MOUSE_BUTTON_MIDDLE) {
        bool orbits = button == GLFW_MOUSE_BUTTON_LEFT && !(modifiers & GLFW_MOD_SHIFT);
        end_drag(mouse);
        mouse->is_dragging = true;
        mouse->drag_button = button;
        mouse->drag_kind = modifiers & GLFW_MOD_CONTROL ? INPUT_POINT : orbits ? INPUT_ORBIT : INPUT_PAN;
        mouse->drag_pointing = orbits                              ? POINTING_CURSOR
                               : button == GLFW_MOUSE_BUTTON_RIGHT ? POINTING_BOX
                                                                   : POINTING_SLICE;
        if (is_pointing(mouse))
            point(mouse, mouse->drag_pointing);
    } else if (button == mouse->drag_button) {
        end_drag(mouse);
    }
}

static void note_touch(struct mouse *mouse, double x, double y)
{
    double moved = hypot(x - mouse->rest_x, y - mouse->rest_y);
    if (moved < LEAST_TOUCH)
        return;
    if (!isnan(moved))
        events_add(mouse->events, (struct input_event){.kind = INPUT_TOUCH});
    mouse->rest_x = x;
    mouse->rest_y = y;
}

void mouse_move(struct mouse *mouse, double x, double y, bool has_control)
{
    if (mouse->is_dragging && !is_pointing(mouse) && mouse->height > 0)
        events_add(mouse->events, (struct input_event){.kind = mouse->drag_kind,
                                                       .x = (x - mouse->x) / mouse->height,
                                                       .y = (mouse->y - y) / mouse->height});
    note_touch(mouse, x, y);
    mouse->x = x;
    mouse->y = y;
    if (is_pointing(mouse))
        point(mouse, mouse->drag_pointing);
    else if (!mouse->is_dragging && has_control)
        point(mouse, POINTING_HOVER);
}

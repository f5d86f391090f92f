#include "display/gamepad.h"

#include "base/clock.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <assert.h>

static_assert(GAMEPADS_MAX == GLFW_JOYSTICK_LAST + 1 && GAMEPAD_BUTTONS == GLFW_GAMEPAD_BUTTON_LAST + 1, "as in GLFW");

/* A worn stick rests this far from its centre. */
static const double DEAD_ZONE = 0.2;
static const double FIRST_REPEAT_S = 0.4, REPEAT_S = 0.12;
/* A slow frame must not throw the camera. */
static const double LONGEST_PUSH_S = 0.25;

/* In GLFW's order. */
const char *const display_button_names[] = {"A",        "B",       "X",       "Y",         "LeftBumper", "RightBumper",
                                            "Back",     "Start",   "Guide",   "LeftThumb", "RightThumb", "PadUp",
                                            "PadRight", "PadDown", "PadLeft", NULL};
const char *const display_axis_names[] = {"LeftX", "LeftY", "RightX", "RightY", "LeftTrigger", "RightTrigger", NULL};

static void add_event(struct events *events, const char *name, struct input_event event)
{
    g_strlcpy(event.key, name, sizeof event.key);
    events_add(events, event);
}

static void read_buttons(struct gamepad *pad, const GLFWgamepadstate *state, double now_s, struct events *events)
{
    for (int i = 0; i < GAMEPAD_BUTTONS; i++) {
        bool was_down = pad->repeat_at_s[i] > 0;
        if (state->buttons[i] != GLFW_PRESS) {
            pad->repeat_at_s[i] = 0;
        } else if (now_s >= pad->repeat_at_s[i]) {
            add_event(events, display_button_names[i],
                      (struct input_event){.kind = INPUT_BUTTON, .is_repeat = was_down});
            pad->repeat_at_s[i] = now_s + (was_down ? REPEAT_S : FIRST_REPEAT_S);
        }
    }
}

/* Right and up, from -1 to 1, or from 0 for a trigger. Squared, for fine control near the centre. */
static double deflection(const GLFWgamepadstate *state, int axis)
{
    double raw = state->axes[axis];
    if (axis >= GLFW_GAMEPAD_AXIS_LEFT_TRIGGER)
        raw = (raw + 1) / 2;
    else if (axis == GLFW_GAMEPAD_AXIS_LEFT_Y || axis == GLFW_GAMEPAD_AXIS_RIGHT_Y)
        raw = -raw;
    double beyond = fmax(0, fabs(raw) - DEAD_ZONE) / (1 - DEAD_ZONE);
    return copysign(beyond * beyond, raw);
}

/* An axis counts only once it has been at rest, since a trigger that a model lacks reads as half pulled. */
static void read_axes(struct gamepad *pad, const GLFWgamepadstate *state, double held_s, struct events *events)
{
    for (int i = 0; i <= GLFW_GAMEPAD_AXIS_LAST; i++) {
        double amount = deflection(state, i);
        if (amount == 0)
            pad->live_axes |= 1U << i;
        else if (pad->live_axes & 1U << i)
            add_event(events, display_axis_names[i], (struct input_event){.kind = INPUT_AXIS, .x = amount * held_s});
    }
}

static void announce(int id, struct events *events)
{
    const char *mappings = g_getenv("SDL_GAMECONTROLLERCONFIG");
    if (mappings)
        glfwUpdateGamepadMappings(mappings);
    const char *name = glfwGetGamepadName(id), *guid = name ? NULL : glfwGetJoystickGUID(id);
    if (name)
        events_notice(events, "using the gamepad %s", name);
    else if (guid)
        events_notice(events, "the joystick %s has no known layout; give one in SDL_GAMECONTROLLERCONFIG", guid);
}

void gamepads_gather_input(struct gamepads *gamepads, struct events *events)
{
    double now_s = clock_now_s(), held_s = fmin(now_s - gamepads->gathered_s, LONGEST_PUSH_S);
    gamepads->gathered_s = now_s;
    for (int id = 0; id < GAMEPADS_MAX; id++) {
        struct gamepad *pad = &gamepads->pads[id];
        if (glfwJoystickPresent(id) != pad->is_present) {
            *pad = (struct gamepad){.is_present = !pad->is_present};
            if (pad->is_present)
                announce(id, events);
            else
                events_notice(events, "a gamepad has been unplugged");
        }
        GLFWgamepadstate state;
        if (pad->is_present && glfwGetGamepadState(id, &state)) {
            read_buttons(pad, &state, now_s, events);
            read_axes(pad, &state, held_s, events);
        }
    }
}

#include "display/keyboard.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <glib.h>

/* Space, then two runs of GLFW's codes: from Escape to End, and from F1. */
const char *const display_key_names[] = {"Space", "Escape", "Enter", "Tab",    "Backspace", "Insert", "Delete", "Right",
                                         "Left",  "Down",   "Up",    "PageUp", "PageDown",  "Home",   "End",    "F1",
                                         "F2",    "F3",     "F4",    "F5",     "F6",        "F7",     "F8",     "F9",
                                         "F10",   "F11",    "F12",   "F13",    "F14",       "F15",    "F16",    "F17",
                                         "F18",   "F19",    "F20",   "F21",    "F22",       "F23",    "F24",    NULL};

static const char *name_of(int key)
{
    const char *const *from_escape = display_key_names + 1;
    const char *const *from_f1 = from_escape + (GLFW_KEY_END - GLFW_KEY_ESCAPE) + 1;
    if (key == GLFW_KEY_KP_ENTER)
        key = GLFW_KEY_ENTER;
    if (key >= GLFW_KEY_ESCAPE && key <= GLFW_KEY_END)
        return from_escape[key - GLFW_KEY_ESCAPE];
    if (key >= GLFW_KEY_F1 && key <= GLFW_KEY_F24)
        return from_f1[key - GLFW_KEY_F1];
    return key == GLFW_KEY_SPACE ? display_key_names[0] : NULL;
}

struct input_event keyboard_press(struct keyboard *keyboard, int key, bool is_repeat, int modifiers)
{
    bool is_plain = key > GLFW_KEY_SPACE && key <= GLFW_KEY_GRAVE_ACCENT && !modifiers;
    *keyboard = (struct keyboard){.us_key = (char)(is_plain ? g_ascii_tolower((char)key) : 0), .is_repeat = is_repeat};
    /* With these, a key belongs to the desktop: Alt+Tab, Ctrl+Alt+Right. */
    const char *name = modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_ALT | GLFW_MOD_SUPER) ? NULL : name_of(key);
    struct input_event event = {.kind = name ? INPUT_KEY : INPUT_TOUCH, .is_repeat = is_repeat};
    g_strlcpy(event.key, name ? name : "", sizeof event.key);
    return event;
}

struct input_event keyboard_type(const struct keyboard *keyboard, unsigned character)
{
    struct input_event event = {.kind = INPUT_KEY, .us_key = keyboard->us_key, .is_repeat = keyboard->is_repeat};
    g_unichar_to_utf8(character, event.key);
    return event;
}

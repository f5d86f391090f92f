/* Which key sends which command. The renderer's bindings come first; the console has its own for what they leave. */
#pragma once

#include "console/terminal/input.h"

#include <jansson.h>

/* These act even at the prompt, where letters are text. No binding can take them. */
#define KEY_ALWAYS_BLACKOUT "F8"
#define KEY_ALWAYS_PANIC "F9"

/* The command line, or NULL. Keys that elsewhere move about or edit count only `on_show_page`. */
const char *keys_command(const json_t *tables, int key, bool on_show_page);
/* The name of a key that sends this command line from any page, or else "". */
const char *keys_name_for(const json_t *tables, const char *command);

/* Takes a double press, or a key that is held down, for one press of a command that runs a show or gives a verdict. */
struct repeat_guard {
    const char *command;
    double accepted_s, pressed_s;
};

/* Call it for every key. `command` is NULL if the key sends none. */
bool repeat_guard_accepts(struct repeat_guard *guard, const char *command);
/* Whether it would refuse the command now. */
bool repeat_guard_blocks(const struct repeat_guard *guard, const char *command);

#include "console/keys.h"

#include "base/clock.h"
#include "console/connection.h"

#include <glib.h>

/* The first is longer than a keyboard's usual delay before it repeats, and the second than its period. */
static const double SAME_PRESS_S = 0.7, STILL_HELD_S = 0.15;

struct binding {
    const char *key, *command;
};

/* In order of precedence; the renderer's bindings come between the last two. */
static const struct binding always[] = {{KEY_ALWAYS_BLACKOUT, "blackout"}, {KEY_ALWAYS_PANIC, "panic"}, {0}};
static const struct binding show_page_only[] = {{"Left", "back"},
                                                {"Right", "go"},
                                                {".", "blackout"},
                                                {"-", "step dimmer -1"},
                                                {"=", "step dimmer"},
                                                {"E", "end"},
                                                {0}};
static const struct binding unless_taken[] = {
    {"Space", "go"},
    {"PageDown", "go"},
    {"PageUp", "back"},
    {"b", "blackout"},
    {"!", "panic"},
    {"h", "pause"},
    {"j", "rejoin"},
    {"B", "blackout"}, /* with Caps Lock on */
    {"F5", "rejoin"},
    {"A", "unattended"},
    {"+", "step dimmer"},
    {"z", "step camera.distance -1"},
    {"Z", "step camera.distance"},
    {0},
};

static const char *own_command(const struct binding *bindings, int key)
{
    while (bindings->key && input_key_named(bindings->key) != key)
        bindings++;
    return bindings->command;
}

static const char *renderer_command(const json_t *tables, int key)
{
    const json_t *rows = json_object_get(tables, "keys");
    for (size_t i = 0; i < json_array_size(rows); i++)
        if (input_key_named(value_string(json_array_get(rows, i), "key")) == key)
            return value_string(json_array_get(rows, i), "command");
    return NULL;
}

const char *keys_command(const json_t *tables, int key, bool on_show_page)
{
    /* One Backspace or Enter too many, after typing a command, must not move the show. */
    bool edits = key == PRESS_BACKSPACE || key == PRESS_ENTER || key == PRESS_ESCAPE || key == PRESS_TAB;
    bool moves = key >= PRESS_UP && key <= PRESS_DELETE;
    if (edits || !key || (moves && !on_show_page))
        return NULL;
    const char *commands[] = {own_command(always, key), on_show_page ? own_command(show_page_only, key) : NULL,
                              renderer_command(tables, key), own_command(unless_taken, key)};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        if (commands[i])
            return commands[i];
    return NULL;
}

static bool sends(const json_t *tables, const char *name, const char *command)
{
    return g_strcmp0(keys_command(tables, input_key_named(name), false), command) == 0;
}

const char *keys_name_for(const json_t *tables, const char *command)
{
    for (const struct binding *binding = unless_taken; binding->key; binding++)
        if (sends(tables, binding->key, command))
            return binding->key;
    for (const struct binding *binding = always; binding->key; binding++)
        if (g_str_equal(binding->command, command))
            return binding->key;
    const json_t *rows = json_object_get(tables, "keys");
    for (size_t i = 0; i < json_array_size(rows); i++)
        if (sends(tables, value_string(json_array_get(rows, i), "key"), command))
            return value_string(json_array_get(rows, i), "key");
    return "";
}

bool repeat_guard_blocks(const struct repeat_guard *guard, const char *command)
{
    double now_s = clock_now_s();
    return command && g_strcmp0(guard->command, command) == 0 &&
           (now_s - guard->accepted_s < SAME_PRESS_S || now_s - guard->pressed_s < STILL_HELD_S);
}

bool repeat_guard_accepts(struct repeat_guard *guard, const char *command)
{
    static const char *const guarded[] = {"go",     "back",       "blackout",   "pause",          "panic",     "rejoin",
                                          "record", "unattended", "judge real", "judge artefact", "judge edit"};
    bool blocked = repeat_guard_blocks(guard, command);
    guard->pressed_s = clock_now_s();
    if (blocked)
        return false;
    guard->accepted_s = guard->pressed_s;
    guard->command = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(guarded); i++)
        if (g_strcmp0(guarded[i], command) == 0)
            guard->command = guarded[i];
    return true;
}

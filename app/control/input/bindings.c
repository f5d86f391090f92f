#include "control/input/bindings.h"

#include "base/suggest.h"

struct row {
    const char *key, *command, *help;
};

/* These take precedence in the console, so they must leave alone the keys of console/keys.c. Its Look page lists
 * them in this order, in columns as wide as their longest name. */
static const struct row keys[] = {
    {"t", "step transfer", "Next transfer function"},
    {"T", "step transfer -1", "Previous transfer function"},
    {"c", "step color", "Next colouring"},
    {"C", "step color -1", "Previous colouring"},
    {"m", "step colormap", "Next colour map"},
    {"M", "step colormap -1", "Previous colour map"},
    {"s", "step smooth", "Next smoothing"},
    {"S", "step smooth -1", "Previous smoothing"},
    {"e", "step tone.stretch", "Next stretch"},
    {"E", "step tone.stretch -1", "Previous stretch"},
    {"i", "step mask", "Next way to show the mask"},
    {"I", "step mask -1", "Previous way to show the mask"},
    {"d", "step threshold.mode", "Clip or scale"},
    {"[", "step threshold.min -1", "Lower threshold down"},
    {"]", "step threshold.min", "Lower threshold up"},
    {"{", "step threshold.max -1", "Upper threshold down"},
    {"}", "step threshold.max", "Upper threshold up"},
    {"-", "step opacity -1", "Less opaque"},
    {"=", "step opacity", "More opaque"},
    {"v", "step stereo", "Next stereo format"},
    {"V", "step stereo -1", "Previous stereo format"},
    {"(", "step brush.radius -1", "Smaller brush"},
    {")", "step brush.radius", "Larger brush"},
    {"p", "step camera.projection", "Next projection"},
    {"o", "step overlay", "The next kind of overlay"},
    {"x", "step slice", "Next kind of slice"},
    {"X", "step slice -1", "Previous kind of slice"},
    {"<", "step slice.position -1", "Slice nearer"},
    {">", "step slice.position", "Slice farther"},
    {"r", "step ratio", "Next kind of ratio"},
    {"R", "step ratio -1", "Previous kind of ratio"},
    {"J", "step hands.tool", "Next tool"},
    {"0", "reset camera", "Reset the camera"},
    {"l", "step hands.lock", "Lock or unlock the controllers"},
    {"f", "recentre", "Bring the cube back in front"},
    {"k", "next", "Next source"},
    {"K", "previous", "Previous source"},
    {"g", "judge real", "The source is real"},
    {"a", "judge artefact", "The source is an artefact"},
    {"w", "judge edit", "The source's mask needs work"},
    {"F", "field", "The whole field, or back to the source"},
    {"F11", "fullscreen", "Full screen on or off"},
    {0},
};

/* The console has its own for these. A clicker's play button sends F5 and Escape in turn, so both do the same. */
static const struct row window_keys[] = {
    {"PageDown", "go", "Next cue"},
    {"Right", "go", "Next cue"},
    {"Down", "go", "Next cue"},
    {"Space", "go", "Next cue"},
    {"PageUp", "back", "Previous cue"},
    {"Left", "back", "Previous cue"},
    {"Up", "back", "Previous cue"},
    {"b", "blackout", "Blackout on or off"},
    {"B", "blackout", "Blackout on or off"},
    {".", "blackout", "Blackout on or off"},
    {"F5", "rejoin", "Return to the script"},
    {"Escape", "rejoin", "Return to the script"},
    {"u", "mask-undo", "Undo an edit of the mask"},
    {"U", "mask-redo", "Redo an edit of the mask"},
    {0},
};

static const struct row buttons[] = {
    {"A", "go", "Next cue"},
    {"B", "back", "Previous cue"},
    {"X", "step transfer", "Next transfer function"},
    {"Y", "step color", "Next colouring"},
    {"PadUp", "step threshold.min", "Lower threshold up"},
    {"PadDown", "step threshold.min -1", "Lower threshold down"},
    {"PadRight", "step colormap", "Next colour map"},
    {"PadLeft", "step colormap -1", "Previous colour map"},
    {"RightBumper", "step opacity", "More opaque"},
    {"LeftBumper", "step opacity -1", "Less opaque"},
    {"Start", "rejoin", "Return to the script"},
    {"Back", "reset camera", "Reset the camera"},
    {"RightThumb", "field", "The whole field, or back to the source"},
    {0},
};

/* A button that has been rebound loses this meaning too. */
static const struct row review_buttons[] = {
    {"RightBumper", "judge real", NULL},
    {"LeftBumper", "judge artefact", NULL},
    {"Y", "judge edit", NULL},
    {0},
};

static const struct row axes[] = {
    {"LeftX", "turn", NULL},
    {"LeftY", "tilt", NULL},
    {"RightX", "slide", NULL},
    {"RightY", "lift", NULL},
    {"RightTrigger", "zoom", NULL},
    {"LeftTrigger", "-zoom", NULL},
    {0},
};

const struct motion motions[] = {
    {"turn", "Turn the cube", INPUT_ORBIT, 1.0 / 3, 0},
    {"tilt", "Tilt the cube", INPUT_ORBIT, 0, 1.0 / 3},
    {"slide", "Move the cube sideways", INPUT_PAN, 0.5, 0},
    {"lift", "Move the cube up and down", INPUT_PAN, 0, 0.5},
    {"zoom", "Zoom", INPUT_ZOOM, 0, 8},
    {0},
};

const struct motion *motion_find(const char *name, struct error *err)
{
    struct suggestion suggestion = {.typed = name + (*name == '-')};
    for (const struct motion *motion = motions; motion->name; motion++) {
        if (strcmp(motion->name, suggestion.typed) == 0)
            return motion;
        suggestion_offer(&suggestion, motion->name);
    }
    suggestion_refuse(&suggestion, "motion", err);
    return NULL;
}

static const char *review_command(const char *button)
{
    const struct row *row = review_buttons;
    while (row->key && strcmp(row->key, button) != 0)
        row++;
    return row->command;
}

static void add_rows(struct bindings *bindings, const struct row *rows, enum input_kind kind)
{
    for (const struct row *row = rows; row->key; row++)
        bindings_set(bindings, (struct key_binding){row->key, row->command, row->help, kind, rows == window_keys,
                                                    kind == INPUT_BUTTON ? review_command(row->key) : NULL});
}

struct bindings *bindings_create(void)
{
    struct bindings *bindings = g_new(struct bindings, 1);
    bindings->rows = g_array_new(false, false, sizeof(struct key_binding));
    bindings->strings = g_string_chunk_new(1024);
    add_rows(bindings, keys, INPUT_KEY);
    add_rows(bindings, window_keys, INPUT_KEY);
    add_rows(bindings, buttons, INPUT_BUTTON);
    add_rows(bindings, axes, INPUT_AXIS);
    return bindings;
}

void bindings_destroy(struct bindings *bindings)
{
    if (!bindings)
        return;
    g_array_unref(bindings->rows);
    g_string_chunk_free(bindings->strings);
    g_free(bindings);
}

static guint index_of(const struct bindings *bindings, enum input_kind kind, const char *key)
{
    guint index = 0;
    for (const struct key_binding *row; (row = bindings_row(bindings, index)); index++)
        if (row->kind == kind && strcmp(row->key, key) == 0)
            break;
    return index;
}

void bindings_set(struct bindings *bindings, struct key_binding binding)
{
    guint index = index_of(bindings, binding.kind, binding.key);
    if (bindings_row(bindings, index))
        g_array_remove_index(bindings->rows, index);
    if (!binding.command)
        return;
    struct error err;
    if (!binding.help)
        binding.help = binding.kind == INPUT_AXIS ? motion_find(binding.command, &err)->help : binding.command;
    binding.key = g_string_chunk_insert(bindings->strings, binding.key);
    binding.command = g_string_chunk_insert(bindings->strings, binding.command);
    binding.help = g_string_chunk_insert(bindings->strings, binding.help);
    g_array_insert_val(bindings->rows, index, binding);
}

const struct key_binding *bindings_find(const struct bindings *bindings, const struct input_event *event)
{
    const struct key_binding *typed = bindings_row(bindings, index_of(bindings, event->kind, event->key));
    if (typed)
        return typed;
    const struct key_binding *posed =
        bindings_row(bindings, index_of(bindings, event->kind, (char[]){event->us_key, 0}));
    return posed && posed->is_window_only ? posed : NULL;
}

bool binding_is_shared(const struct key_binding *binding)
{
    return binding->kind == INPUT_KEY && !binding->is_window_only;
}

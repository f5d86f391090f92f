/* Keys and mouse gestures. */
#include "control/command.h"
#include "scene/camera.h"

const struct key_binding key_bindings[] = {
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
    {"d", "step threshold.mode", "Clip or scale"},
    {"[", "step threshold.min -1", "Lower threshold down"},
    {"]", "step threshold.min", "Lower threshold up"},
    {"{", "step threshold.max -1", "Upper threshold down"},
    {"}", "step threshold.max", "Upper threshold up"},
    {"-", "step opacity -1", "Less opaque"},
    {"=", "step opacity", "More opaque"},
    {"v", "step stereo", "Next stereo format"},
    {"V", "step stereo -1", "Previous stereo format"},
    {"p", "step camera.projection", "Perspective or parallel"},
    {"o", "step overlay", "The next kind of overlay"},
    {"x", "step slice", "Next kind of slice"},
    {"X", "step slice -1", "Previous kind of slice"},
    {",", "step slice.position -1", "Slice nearer"},
    {".", "step slice.position", "Slice farther"},
    {"r", "step ratio", "Next kind of ratio"},
    {"R", "step ratio -1", "Previous kind of ratio"},
    {"0", "reset camera", "Reset the camera"},
    {0},
};

static void press_key(struct stage *stage, unsigned key)
{
    for (const struct key_binding *binding = key_bindings; binding->key; binding++) {
        if (g_utf8_get_char(binding->key) == key) {
            g_auto(GStrv) words = g_strsplit(binding->command, " ", -1);
            command_run(stage, 0, words);
        }
    }
}

void command_handle_input(struct stage *stage, const struct input_event *event)
{
    struct scene moved = stage->scene;
    switch (event->kind) {
    case INPUT_ORBIT:
        camera_orbit(&moved.camera, event->x, event->y);
        break;
    case INPUT_PAN:
        camera_pan(&moved.camera, event->x, event->y);
        break;
    case INPUT_ZOOM:
        camera_zoom(&moved.camera, event->y);
        break;
    case INPUT_KEY:
        press_key(stage, event->key);
        return;
    case INPUT_NOTICE:
        stage_tell(stage, event->text);
        return;
    case INPUT_CLOSE:
        stage->is_quitting = true;
        return;
    }
    stage_edit(stage, &moved);
}

/* Keys, buttons, sticks and mouse gestures. */
#include "control/input/input.h"

#include "base/words.h"
#include "control/command.h"
#include "control/exhibit/unattended.h"
#include "control/input/access.h"
#include "control/input/bounds.h"
#include "control/input/pointing.h"
#include "control/review/review.h"
#include "scene/camera.h"

static void edit_within_bounds(struct stage *stage, struct scene scene, const struct scene *before)
{
    if (unattended_is_on(stage))
        bounds_keep(&scene, before, stage->presenter->shown.subject);
    stage_edit(stage, &scene);
}

static void move_camera(struct stage *stage, enum input_kind gesture, double x, double y)
{
    struct scene moved = stage->scene;
    if (gesture == INPUT_ORBIT)
        camera_orbit(&moved.camera, x, y);
    else if (gesture == INPUT_PAN)
        camera_pan(&moved.camera, x, y);
    else
        camera_zoom(&moved.camera, y);
    edit_within_bounds(stage, moved, &stage->scene);
}

static void push_axis(struct stage *stage, const struct key_binding *binding, double amount)
{
    struct error err;
    const struct motion *motion = motion_find(binding->command, &err);
    if (*binding->command == '-')
        amount = -amount;
    move_camera(stage, motion->gesture, amount * motion->x, amount * motion->y);
}

/* Holding a key repeats only what moves by degrees: anything else would race through cues, or flash. */
static bool is_gradual(char *const *words)
{
    struct error err;
    const struct setting *setting = g_str_equal(words[0], "step") ? setting_find(words[1], &err) : NULL;
    return setting && setting->type != SETTING_CHOICE;
}

void input_press(struct stage *stage, const struct key_binding *binding, bool is_repeat)
{
    struct error err;
    g_auto(GStrv) words =
        words_split(binding->in_review && review_takes_buttons(stage) ? binding->in_review : binding->command, &err);
    if ((is_repeat && !is_gradual(words)) || (unattended_is_on(stage) && !access_for_visitor(words, &err)))
        return;
    struct scene before = stage->scene;
    if (!command_try(stage, words, &err)) {
        error_prefix(&err, "%s", binding->key);
        stage_tell(stage, err.message);
    } else if (is_gradual(words)) {
        edit_within_bounds(stage, stage->scene, &before);
    }
}

void input_handle(struct stage *stage, const struct input_event *event)
{
    if (event->kind == INPUT_NOTICE) {
        stage_tell(stage, event->text);
        return;
    }
    unattended_note_input(stage);
    const struct key_binding *binding = bindings_find(stage->bindings, event);
    if (binding && event->kind == INPUT_AXIS)
        push_axis(stage, binding, event->x);
    else if (binding)
        input_press(stage, binding, event->is_repeat);
    else if (event->kind == INPUT_ORBIT || event->kind == INPUT_PAN || event->kind == INPUT_ZOOM)
        move_camera(stage, event->kind, event->x, event->y);
    else if (event->kind == INPUT_POINT)
        pointing_handle(stage, event);
    else if (event->kind == INPUT_CLOSE && !unattended_is_on(stage))
        stage->is_quitting = true;
}

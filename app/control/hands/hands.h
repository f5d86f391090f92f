/* Turns the controllers' poses and buttons into edits of the scene, commands and ticks. No OpenXR and no GL. */
#pragma once

#include "control/hands/actions.h"
#include "control/hands/grab.h"
#include "control/hands/tools.h"
#include "display/tracking.h"
#include "render/overlay/gear.h"

struct hand {
    bool is_active; /* tracked, and not locked */
    struct transform aim, last_aim;
    bool is_down[CONTROL_COUNT];
    bool is_stick_spent; /* it has not been back at rest since it was last pushed or pressed */
    double repeat_at_s[CONTROL_COUNT];
    const struct tool *tool; /* while the trigger holds one */
    double tool_memory;
    bool is_grabbing, was_grabbing;
    double beam_m;
    int pointed; /* the panel's item, or -1 */
    double ticked_s;
};

/* Start with zeroes. */
struct hands {
    struct hand at[HAND_COUNT];
    bool has_panel;
    int panel_hand; /* that it was opened with */
    bool is_panel_worn;
    struct transform panel;
    bool is_in_scenery, is_in_review; /* its owner sets these */
    bool has_grabbed;                 /* until then, the hints stay up */
};

/* One frame's input and, from `scene` on, its results. */
struct hands_turn {
    const struct tracking *tracking;
    double now_s;
    const struct cube *cube; /* NULL while there is none */
    const struct panel_face *face;
    struct grab_limits limits;

    struct scene scene; /* as it is, and then as the hands leave it */
    bool is_touched;    /* some control is held */
    bool is_grabbed;
    vec3 brush; /* the tip, in voxels, of a tool that is editing the mask; else NaN */
    struct hand_result {
        const char *commands[CONTROL_COUNT]; /* NULL where that control gives none */
        int pressed;                         /* the panel's item, or -1 */
        double tick;                         /* 0 for none */
    } results[HAND_COUNT];
};

/* In a review the right hand gives the verdicts, and the left keeps the thresholds. */
static inline enum stick_use hands_stick_use(const struct hands *hands, int index)
{
    return hands->is_in_scenery ? STICK_FOR_SCENERY : hands->is_in_review && index ? STICK_FOR_REVIEW : STICK_FOR_CUBE;
}

void hands_update(struct hands *hands, struct hands_turn *turn);
/* For a new visitor. */
void hands_start_afresh(struct hands *hands);
/* Fills in all but the panel's items and `beckons`. */
void hands_describe(const struct hands *hands, const struct tracking *tracking, const struct scene *scene,
                    struct gear *gear);

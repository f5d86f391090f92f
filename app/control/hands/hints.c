/* What the wearer sees of the hands. */
#include "control/hands/hands.h"

/* Once the wearer has grabbed the cube, hints show only on a controller that is being looked at. */
static const double GLANCE_DEG = 18;

static bool is_looked_at(const struct transform *head, vec3 point)
{
    return vec3_dot(vec3_normalize(vec3_sub(head->origin, point)), head->axis[2]) > cos(radians(GLANCE_DEG));
}

static void add_hints(enum stick_use use, const struct controller *controller, const struct scene *scene,
                      struct gear_hand *shown)
{
    if (scene->hands_lock == TOGGLE_ON) {
        shown->hints[shown->hint_count++] = (struct gear_hint){"Locked", "by your guide"};
        return;
    }
    for (enum control control = 0; control < CONTROL_COUNT && shown->hint_count < GEAR_MOST_HINTS; control++) {
        const struct hand_action *action = hand_action(control, use);
        const char *hint = action->deed == DEED_TOOL ? tools[scene->hands_tool].hint : action->hint;
        if (hint && controller->labels[control])
            shown->hints[shown->hint_count++] = (struct gear_hint){controller->labels[control], hint};
    }
}

void hands_describe(const struct hands *hands, const struct tracking *tracking, const struct scene *scene,
                    struct gear *gear)
{
    gear->head = tracking->head;
    gear->has_panel = hands->has_panel;
    gear->panel = hands->panel;
    gear->face.pointed = -1;
    for (int index = 0; index < HAND_COUNT; index++) {
        const struct hand *hand = &hands->at[index];
        const struct controller *controller = &tracking->controllers[index];
        struct gear_hand *shown = &gear->hands[index];
        *shown = (struct gear_hand){.is_shown = controller->is_tracked,
                                    .is_working = hand->is_grabbing || hand->tool,
                                    .has_tip = tools[scene->hands_tool].has_tip && hand->beam_m == 0,
                                    .aim = controller->aim,
                                    .beam_m = hand->beam_m};
        if (hand->beam_m > 0)
            gear->face.pointed = hand->pointed;
        if (shown->is_shown && !shown->is_working && !hands->has_panel &&
            (!hands->has_grabbed || is_looked_at(&tracking->head, controller->aim.origin)))
            add_hints(hands_stick_use(hands, index), controller, scene, shown);
    }
}

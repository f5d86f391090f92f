#include "control/hands/hands.h"

#include "control/hands/wrist.h"

/* The gap keeps a trembling finger from pressing twice. */
static const double PRESSED = 0.6, RELEASED = 0.4;
static const double FIRST_REPEAT_S = 0.35, SLOWEST_REPEAT_S = 0.3, FASTEST_REPEAT_S = 0.07;
static const double PRESS_TICK = 0.4, POINT_TICK = 0.12, SHORTEST_TICK_GAP_S = 0.04;

static void feel(struct hands_turn *turn, int index, double strength)
{
    turn->results[index].tick = fmax(turn->results[index].tick, strength);
}

static void apply_tool(struct hand *hand, int index, struct hands_turn *turn, void (*phase)(struct stroke *))
{
    struct stroke stroke = {&turn->scene, turn->cube, hand->aim, hand->last_aim, hand->tool_memory, 0, &turn->brush};
    if (phase && turn->cube)
        phase(&stroke);
    hand->tool_memory = stroke.memory;
    feel(turn, index, stroke.tick);
}

static void press_trigger(struct hands *hands, int index, struct hands_turn *turn)
{
    struct hand *hand = &hands->at[index];
    const struct tool *tool = &tools[turn->scene.hands_tool];
    if (hand->beam_m > 0) {
        turn->results[index].pressed = hand->pointed;
    } else if (!tool->has_tip || hands->at[!index].tool != tool) { /* there is one cursor, and one slice */
        hand->tool = tool;
        apply_tool(hand, index, turn, tool->begin);
    }
}

static void press(struct hands *hands, int index, enum control control, struct hands_turn *turn)
{
    const struct hand_action *action = hand_action(control, hands_stick_use(hands, index));
    /* A thumb that rolls from one direction to another must not give a second verdict. */
    bool *is_spent = &hands->at[index].is_stick_spent;
    if (control >= CONTROL_STICK_PRESS && *is_spent && hands_stick_use(hands, index) == STICK_FOR_REVIEW)
        return;
    *is_spent |= control >= CONTROL_STICK_PRESS;
    feel(turn, index, PRESS_TICK);
    if (action->deed == DEED_COMMAND)
        turn->results[index].commands[control] = action->command;
    else if (action->deed == DEED_PANEL)
        wrist_toggle(hands, index, turn->tracking);
    else if (action->deed == DEED_TOOL)
        press_trigger(hands, index, turn);
}

/* A control that is held already when its hand comes back has not been pressed. */
static void read_control(struct hands *hands, int index, enum control control, bool is_new, struct hands_turn *turn)
{
    struct hand *hand = &hands->at[index];
    double pressure = turn->tracking->controllers[index].pressures[control];
    bool was_down = hand->is_down[control];
    hand->is_down[control] = pressure > (was_down ? RELEASED : PRESSED);
    if (!hand->is_down[control])
        return;
    turn->is_touched = true;
    if (is_new) {
        hand->repeat_at_s[control] = INFINITY;
    } else if (!was_down) {
        hand->repeat_at_s[control] = turn->now_s + FIRST_REPEAT_S;
        press(hands, index, control, turn);
    } else if (hand_action(control, hands_stick_use(hands, index))->repeats &&
               turn->now_s >= hand->repeat_at_s[control]) {
        double effort = fmin((pressure - RELEASED) / (1 - RELEASED), 1);
        hand->repeat_at_s[control] = turn->now_s + SLOWEST_REPEAT_S + (FASTEST_REPEAT_S - SLOWEST_REPEAT_S) * effort;
        press(hands, index, control, turn);
    }
}

static bool holds(const struct hand *hand, enum deed deed)
{
    for (enum control control = 0; control < CONTROL_COUNT; control++)
        if (hand->is_down[control] && hand_action(control, STICK_FOR_CUBE)->deed == deed)
            return true;
    return false;
}

static bool is_stick_at_rest(const struct controller *controller)
{
    for (enum control control = CONTROL_STICK_PRESS; control < CONTROL_COUNT; control++)
        if (controller->pressures[control] > RELEASED)
            return false;
    return true;
}

static void put_down(struct hand *hand, int index, struct hands_turn *turn)
{
    if (hand->tool)
        apply_tool(hand, index, turn, hand->tool->cancel);
    *hand = (struct hand){.pointed = -1};
}

static void point(struct hands *hands, int index, struct hands_turn *turn)
{
    struct hand *hand = &hands->at[index];
    int before = hand->pointed;
    wrist_point(hands, index, turn->face);
    if (hand->pointed != before && hand->pointed >= 0)
        feel(turn, index, POINT_TICK);
}

static void update_hand(struct hands *hands, int index, struct hands_turn *turn)
{
    struct hand *hand = &hands->at[index];
    const struct controller *controller = &turn->tracking->controllers[index];
    if (!controller->is_tracked || turn->scene.hands_lock == TOGGLE_ON) {
        put_down(hand, index, turn);
        return;
    }
    bool is_new = !hand->is_active;
    hand->is_active = true;
    hand->last_aim = is_new || turn->tracking->has_new_room ? controller->aim : hand->aim;
    hand->aim = controller->aim;
    hand->is_stick_spent = (hand->is_stick_spent || is_new) && !is_stick_at_rest(controller);
    point(hands, index, turn);
    for (enum control control = 0; control < CONTROL_COUNT; control++)
        read_control(hands, index, control, is_new, turn);
    if (hand->tool)
        apply_tool(hand, index, turn, holds(hand, DEED_TOOL) ? hand->tool->drag : hand->tool->end);
    if (!holds(hand, DEED_TOOL))
        hand->tool = NULL;
    hand->was_grabbing = hand->is_grabbing;
    hand->is_grabbing = holds(hand, DEED_GRAB) || (hand->tool && hand->tool->grabs);
}

/* A hand moves the cube only between two frames in both of which it holds on. */
static void grab(struct hands *hands, struct hands_turn *turn)
{
    const struct hand *left = &hands->at[0], *right = &hands->at[1];
    bool has_left = left->is_grabbing && left->was_grabbing, has_right = right->is_grabbing && right->was_grabbing;
    turn->is_grabbed = has_left || has_right;
    hands->has_grabbed |= turn->is_grabbed;
    if (has_left != has_right) {
        const struct hand *hand = has_left ? left : right;
        grab_with_one(&turn->scene.camera, &hand->last_aim, &hand->aim);
    } else if (has_left && !grab_with_two(&turn->scene.camera, (vec3[]){left->last_aim.origin, right->last_aim.origin},
                                          (vec3[]){left->aim.origin, right->aim.origin}, turn->limits)) {
        feel(turn, 0, POINT_TICK);
        feel(turn, 1, POINT_TICK);
    }
}

void hands_update(struct hands *hands, struct hands_turn *turn)
{
    hands->has_panel &= turn->scene.hands_lock == TOGGLE_OFF;
    turn->brush = vec3_of(NAN, NAN, NAN);
    wrist_follow(hands, turn->tracking);
    for (int index = 0; index < HAND_COUNT; index++) {
        turn->results[index] = (struct hand_result){.pressed = -1};
        update_hand(hands, index, turn);
    }
    grab(hands, turn);
    /* Faint ticks that came every frame would be a buzz. */
    for (int index = 0; index < HAND_COUNT; index++) {
        double *tick = &turn->results[index].tick, *ticked_s = &hands->at[index].ticked_s;
        *tick = *tick < PRESS_TICK && turn->now_s - *ticked_s < SHORTEST_TICK_GAP_S ? 0 : *tick;
        *ticked_s = *tick > 0 ? turn->now_s : *ticked_s;
    }
}

void hands_start_afresh(struct hands *hands)
{
    hands->has_panel = hands->has_grabbed = false;
}

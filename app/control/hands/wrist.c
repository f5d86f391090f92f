#include "control/hands/wrist.h"

/* From the controller's tip to the panel's middle. */
static const double ABOVE_M = 0.2, INWARD_M = 0.04, LONGEST_BEAM_M = 3;
/* With one controller, the panel stands this far ahead of it. */
static const double AHEAD_M = 0.25;

static void place(struct hands *hands, const struct tracking *tracking)
{
    const struct transform *aim = &tracking->controllers[hands->panel_hand].aim;
    struct transform facing = transform_facing(aim->origin, vec3_sub(tracking->head.origin, aim->origin));
    vec3 middle = hands->is_panel_worn
                      ? transform_point(&facing, vec3_of(hands->panel_hand ? -INWARD_M : INWARD_M, ABOVE_M, 0))
                      : transform_point(aim, vec3_of(0, 0, -AHEAD_M));
    hands->panel = transform_facing(middle, vec3_sub(tracking->head.origin, middle));
}

void wrist_toggle(struct hands *hands, int index, const struct tracking *tracking)
{
    hands->has_panel = !hands->has_panel;
    hands->panel_hand = index;
    hands->is_panel_worn = tracking->controllers[!index].is_tracked;
    place(hands, tracking);
}

/* Once either controller has gone, the panel stays where it is, for the other to point at. */
void wrist_follow(struct hands *hands, const struct tracking *tracking)
{
    const struct controller *controllers = tracking->controllers;
    hands->is_panel_worn &= controllers[0].model && controllers[1].model;
    if (hands->has_panel && controllers[hands->panel_hand].is_tracked &&
        (hands->is_panel_worn || tracking->has_new_room))
        place(hands, tracking);
}

static int item_at(const struct panel_face *face, double x, double y)
{
    for (int i = 0; i < face->count; i++) {
        const struct panel_item *item = &face->items[i];
        if ((item->style == ITEM_BUTTON || item->style == ITEM_CHOSEN) && x >= item->left &&
            x < item->left + item->width && y >= item->top && y < item->top + item->height)
            return i;
    }
    return -1;
}

void wrist_point(struct hands *hands, int index, const struct panel_face *face)
{
    struct hand *hand = &hands->at[index];
    hand->beam_m = 0;
    hand->pointed = -1;
    if (!hands->has_panel || hand->tool || (hands->is_panel_worn && index == hands->panel_hand))
        return;
    struct transform aim = transform_compose(transform_invert(hands->panel), hand->aim);
    double beam_m = aim.origin.z / aim.axis[2].z;
    vec3 hit = vec3_scale(transform_point(&aim, vec3_of(0, 0, -beam_m)), 1 / PANEL_SIDE_M);
    if (!(aim.origin.z > 0 && beam_m > 0 && beam_m < LONGEST_BEAM_M && fmax(fabs(hit.x), fabs(hit.y)) <= 0.5))
        return;
    hand->beam_m = beam_m;
    hand->pointed = item_at(face, (0.5 + hit.x) * PANEL_PIXELS, (0.5 - hit.y) * PANEL_PIXELS);
}

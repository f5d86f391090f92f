/* Where the wrist panel is, and what the hands point at on it. */
#pragma once

#include "control/hands/hands.h"

/* Opens the panel on this hand, or closes it. */
void wrist_toggle(struct hands *hands, int index, const struct tracking *tracking);
void wrist_follow(struct hands *hands, const struct tracking *tracking);
/* Sets the hand's beam, and the item that it is on. */
void wrist_point(struct hands *hands, int index, const struct panel_face *face);

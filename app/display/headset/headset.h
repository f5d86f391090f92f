/* A headset that outlasts its runtime: while that is missing, the headset says why and comes back by itself. */
#pragma once

#include "display/events.h"

#include <jansson.h>

struct headset;

/* Looks for a headset once, before there is a window. `events` must outlive the result. */
struct headset *headset_find(struct events *events);
bool headset_is_found(const struct headset *headset);
/* Shows frames drawn with the window's context, which must be current from now until headset_close. Without a headset
 * it goes on looking, and says so if one `is_expected`. */
void headset_start(struct headset *headset, bool is_expected);
void headset_close(struct headset *headset); /* Accepts NULL. */

bool headset_is_connected(const struct headset *headset);
/* For `status`; null for NULL. The caller owns the result. */
json_t *headset_json(const struct headset *headset);

/* Fills in the frame's pace, eyes and tracking. While the headset is away it leaves the frame alone, and does not wait.
 */
void headset_begin_frame(struct headset *headset, struct display_frame *frame);
void headset_end_frame(struct headset *headset);

/* These are for a frame that has a panel layer. The first gives an image to redraw the panel in, which has no width if
 * the compositor is busy. The second shows the last one drawn under the eyes' pictures, which need a hole for it. */
struct target headset_redraw_panel(struct headset *headset);
void headset_show_panel(struct headset *headset, const struct transform *centre, double side_m);

/* From the next frame on, the room's origin is where the head is, and ahead is where it faces. */
void headset_recentre(struct headset *headset);
/* `strength` is from 0 to 1. */
void headset_tick(struct headset *headset, int hand, double strength);

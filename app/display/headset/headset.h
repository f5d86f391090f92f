/* A headset that outlasts its runtime: when that is lost, the headset says why and comes back by itself. */
#pragma once

#include "display/events.h"

struct headset;

/* Looks for a headset, before there is a window. NULL if there is none. `events` must outlive the result. */
struct headset *headset_find(struct events *events, struct error *err);
/* Starts showing frames drawn with the window's context, which must be current from now until headset_close. */
bool headset_start(struct headset *headset, struct error *err);
void headset_close(struct headset *headset); /* Accepts NULL. */

bool headset_is_connected(const struct headset *headset);

/* Fills in the frame's pace and eyes. While the headset is away it leaves the frame alone, and does not wait. */
void headset_begin_frame(struct headset *headset, struct display_frame *frame);
void headset_end_frame(struct headset *headset);

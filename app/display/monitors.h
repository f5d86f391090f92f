/* Puts a venue's outputs on the monitors that it names: a full-screen window for each, or one window across them. */
#pragma once

#include "display/window.h"

struct monitors;

/* Whether the venue, which may be NULL, says where its windows go. */
bool monitors_are_named(const struct venue *venue);

/* Each monitor's name, mode and place, while a window is open. Empty if there is none. The caller frees it. */
char *monitors_describe(void);

/* `first` is the window whose context draws; the others are opened here. */
struct monitors *monitors_create(struct window *first);
void monitors_destroy(struct monitors *monitors); /* Accepts NULL. */

/* If a monitor is missing, nothing moves. The venue must last until the next call. */
bool monitors_arrange(struct monitors *monitors, const struct venue *venue, struct error *err);
/* Whether one has been plugged in or pulled out since the last call. */
bool monitors_have_changed(struct monitors *monitors);

/* Clears the windows for a frame, and gives each output's target. Fails while a window is minimised. */
bool monitors_begin_frame(struct monitors *monitors, struct target *targets);
/* Shows all the windows but the first. */
void monitors_swap_others(struct monitors *monitors);

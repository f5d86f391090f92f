/* The displays on a desktop: a window, a window and a headset, or a venue's windows. display.h explains each call. */
#pragma once

#include "display/kind.h"

extern const struct display_kind display_auto, display_window, display_with_headset;

struct desktop;

struct headset *desktop_headset(const struct desktop *desktop);
void desktop_set_title(struct desktop *desktop, const char *title);
/* The venue must last until the next call that succeeds. */
bool desktop_set_venue(struct desktop *desktop, const struct venue *venue, struct error *err);
bool desktop_set_full_screen(struct desktop *desktop, bool is_on, struct error *err);
bool desktop_is_full_screen(const struct desktop *desktop);
void desktop_set_unattended(struct desktop *desktop, bool is_on);
void desktop_gather_input(struct desktop *desktop);

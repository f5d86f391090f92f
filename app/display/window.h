/* A GLFW window: its GL context, its picture, and its mouse and keyboard. */
#pragma once

#include "display/events.h"

struct window;

/* On success the context is current and glad is loaded. Input goes to `events`, which must outlive the window.
 * `needs_x11` asks for X11 on a Wayland desktop too, because OpenXR binds to GLX. */
struct window *window_open(int width, int height, bool needs_x11, struct events *events, struct error *err);
void window_close(struct window *window); /* Accepts NULL. */

void window_set_title(struct window *window, const char *title);
/* On the monitor that the window is on. */
void window_set_full_screen(struct window *window, bool is_on);
bool window_is_full_screen(const struct window *window);
void window_hide_cursor(struct window *window, bool is_hidden);
void window_gather_input(struct window *window);

/* The back buffer, in real pixels on a HiDPI screen too. Its width is 0 while the window is minimised. */
struct target window_target(const struct window *window);
double window_period_s(const struct window *window);
void window_swap(struct window *window, bool wait_for_refresh);

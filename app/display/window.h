/* A GLFW window: its GL context, its picture, and its mouse and keyboard. */
#pragma once

#include "display/events.h"

struct window;
struct GLFWmonitor;

struct window_desc {
    int width, height;
    bool needs_x11; /* on a Wayland desktop too, where there is no GLX for OpenXR, and no placing of windows */
    bool is_quad;
    struct events *events; /* where input goes; it must outlive the window */
    bool is_hidden;
};

/* On success the context is current and glad is loaded. */
struct window *window_open(const struct window_desc *desc, struct error *err);
/* Another window, drawn with the first one's context. It is closed before that one. */
struct window *window_open_beside(struct window *first, struct error *err);
void window_close(struct window *window); /* Accepts NULL. */

void window_set_title(struct window *window, const char *title);
/* On the monitor that the window is on. */
void window_set_full_screen(struct window *window, bool is_on);
bool window_is_full_screen(const struct window *window);
/* These take the window out of the user's hands, cursor and all, and window_release gives it back. */
void window_fill_monitor(struct window *window, struct GLFWmonitor *monitor);
void window_cover(struct window *window, int left, int top, int width, int height);
void window_release(struct window *window);
void window_hide_cursor(struct window *window, bool is_hidden);
void window_gather_input(struct window *window);

/* The back buffer, in real pixels on a HiDPI screen too. Its width is 0 while the window is minimised. */
struct target window_target(struct window *window);
double window_period_s(const struct window *window);
void window_swap(struct window *window, bool wait_for_refresh);

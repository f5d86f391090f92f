#include "display/display.h"

#include "base/clock.h"
#include "display/awake.h"
#include "display/gamepad.h"
#include "display/headset/headset.h"
#include "display/offscreen.h"
#include "display/window.h"

#include <glad/gl.h>

enum { DEFAULT_WIDTH = 1280, DEFAULT_HEIGHT = 720, OFFSCREEN_RATE_HZ = 60 };

/* The most of a headset's time that swapping its mirror window may take. */
static const double MIRROR_SHARE = 0.05;

/* An offscreen image, a window, or a window and a headset. */
struct display {
    struct offscreen *offscreen;
    struct window *window;
    struct headset *headset;
    struct events events;
    struct gamepads gamepads;
    struct awake awake;
    bool is_unattended;
    bool is_mirroring;   /* in this frame */
    double mirror_due_s; /* the mirror is left alone until then */
};

static bool open_window_and_headset(struct display *display, const struct display_desc *desc, struct error *err)
{
    bool needs_headset = desc->kind == DISPLAY_HEADSET;
    /* Looking can start a runtime, which is no use without an X display. */
    if (needs_headset || (desc->kind == DISPLAY_AUTO && g_getenv("DISPLAY")))
        display->headset = headset_find(&display->events, err);
    if (needs_headset && !display->headset)
        return error_prefix(err, "cannot use a headset");

    display->window = window_open(desc->width, desc->height, display->headset != NULL, &display->events, err);
    if (display->window)
        window_set_full_screen(display->window, desc->is_full_screen);
    if (!display->headset || (display->window && headset_start(display->headset, err)))
        return display->window;

    g_clear_pointer(&display->headset, headset_close);
    if (needs_headset)
        return error_prefix(err, "cannot use a headset");
    if (display->window)
        events_notice(&display->events, "cannot use the headset: %s", err->message);
    return display->window;
}

static bool open_parts(struct display *display, const struct display_desc *desc, struct error *err)
{
    if (desc->kind != DISPLAY_OFFSCREEN) {
        bool ok = open_window_and_headset(display, desc, err);
        if (ok || desc->kind != DISPLAY_AUTO)
            return ok;
        events_notice(&display->events, "drawing offscreen (%s)", err->message);
    }
    display->offscreen = offscreen_open(desc->width, desc->height, err);
    return display->offscreen;
}

struct display *display_open(const struct display_desc *desc, struct error *err)
{
    struct display_desc filled = *desc;
    filled.width = desc->width > 0 ? desc->width : DEFAULT_WIDTH;
    filled.height = desc->height > 0 ? desc->height : DEFAULT_HEIGHT;
    struct display *display = g_new0(struct display, 1);
    if (open_parts(display, &filled, err))
        return display;
    display_close(display);
    return NULL;
}

void display_close(struct display *display)
{
    if (!display)
        return;
    headset_close(display->headset);
    awake_keep(&display->awake, false);
    window_close(display->window);
    offscreen_close(display->offscreen);
    events_clear(&display->events);
    g_free(display);
}

const char *display_name(const struct display *display)
{
    if (display->headset && headset_is_connected(display->headset))
        return "headset";
    return display->window ? "window" : "offscreen";
}

void display_set_title(struct display *display, const char *title)
{
    if (display->window)
        window_set_title(display->window, title);
}

bool display_set_full_screen(struct display *display, bool is_on, struct error *err)
{
    if (!display->window)
        return error_set(err, "there is no window");
    window_set_full_screen(display->window, is_on);
    return true;
}

bool display_is_full_screen(const struct display *display)
{
    return display->window && window_is_full_screen(display->window);
}

void display_set_unattended(struct display *display, bool is_on)
{
    display->is_unattended = is_on;
    if (display->window)
        window_hide_cursor(display->window, is_on);
}

bool display_check_context(struct error *err)
{
    return glGetGraphicsResetStatus() == GL_NO_ERROR ||
           error_set(err, "the graphics driver has reset the GPU, and the OpenGL context is lost");
}

void display_gather_input(struct display *display)
{
    if (!display->window)
        return;
    window_gather_input(display->window);
    gamepads_gather_input(&display->gamepads, &display->events);
    awake_keep(&display->awake, display->is_unattended || window_is_full_screen(display->window));
}

bool display_poll(struct display *display, struct input_event *event)
{
    return events_take(&display->events, event);
}

void display_begin_frame(struct display *display, struct display_frame *frame)
{
    if (display->offscreen) {
        *frame =
            (struct display_frame){.screen = offscreen_target(display->offscreen), .period_s = 1.0 / OFFSCREEN_RATE_HZ};
        return;
    }
    *frame =
        (struct display_frame){.screen = window_target(display->window), .period_s = window_period_s(display->window)};
    if (display->headset)
        headset_begin_frame(display->headset, frame);
    display->is_mirroring = frame->is_paced;
    if (display->is_mirroring && clock_now_s() < display->mirror_due_s)
        frame->screen = (struct target){0};
}

/* It does not wait for the monitor. Some drivers and desktops make it wait anyway, so it is swapped no faster than the
 * monitor refreshes, and more rarely still if swaps turn out to be slow. */
static void swap_mirror(struct display *display)
{
    double start_s = clock_now_s();
    window_swap(display->window, false);
    double cost_s = clock_now_s() - start_s;
    display->mirror_due_s = start_s + MAX(window_period_s(display->window), cost_s / MIRROR_SHARE);
}

void display_end_frame(struct display *display, bool screen_drawn)
{
    if (display->headset)
        headset_end_frame(display->headset);
    if (!screen_drawn)
        return;
    if (display->offscreen)
        glFinish(); /* With no swap to wait for, frames would otherwise pile up in the driver. */
    else if (display->is_mirroring)
        swap_mirror(display);
    else
        window_swap(display->window, true);
}

#include "display/display.h"

#include "display/offscreen.h"
#include "display/window.h"

#include <glad/gl.h>

enum { DEFAULT_WIDTH = 1280, DEFAULT_HEIGHT = 720, OFFSCREEN_RATE_HZ = 60 };

/* It has either a window or an offscreen image. */
struct display {
    struct window *window;
    struct offscreen *offscreen;
    struct events events;
};

static bool open_parts(struct display *display, enum display_kind kind, int width, int height, struct error *err)
{
    if (kind == DISPLAY_HEADSET)
        return error_set(err, "this build has no headset support");
    if (kind != DISPLAY_OFFSCREEN) {
        display->window = window_open(width, height, false, &display->events, err);
        if (display->window || kind != DISPLAY_AUTO)
            return display->window;
        events_notice(&display->events, "drawing offscreen (%s)", err->message);
    }
    display->offscreen = offscreen_open(width, height, err);
    return display->offscreen;
}

struct display *display_open(const struct display_desc *desc, struct error *err)
{
    struct display *display = g_new0(struct display, 1);
    if (open_parts(display, desc->kind, desc->width > 0 ? desc->width : DEFAULT_WIDTH,
                   desc->height > 0 ? desc->height : DEFAULT_HEIGHT, err))
        return display;
    display_close(display);
    return NULL;
}

void display_close(struct display *display)
{
    if (!display)
        return;
    window_close(display->window);
    offscreen_close(display->offscreen);
    events_clear(&display->events);
    g_free(display);
}

const char *display_name(const struct display *display)
{
    return display->window ? "window" : "offscreen";
}

void display_set_title(struct display *display, const char *title)
{
    if (display->window)
        window_set_title(display->window, title);
}

bool display_poll(struct display *display, struct input_event *event)
{
    if (events_take(&display->events, event))
        return true;
    if (display->window)
        window_gather_input(display->window);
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
}

void display_end_frame(struct display *display, bool screen_drawn)
{
    if (!screen_drawn)
        return;
    if (display->window)
        window_swap(display->window, true);
    else
        glFinish(); /* With no swap to wait for, frames would otherwise pile up in the driver. */
}

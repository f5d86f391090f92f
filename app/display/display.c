#include "display/display.h"

#include "base/clock.h"
#include "display/awake.h"
#include "display/gamepad.h"
#include "display/headset/headset.h"
#include "display/monitors.h"
#include "display/offscreen.h"
#include "display/window.h"

#include <glad/gl.h>

enum { DEFAULT_WIDTH = 1280, DEFAULT_HEIGHT = 720, OFFSCREEN_RATE_HZ = 60 };

/* The most of a headset's time that swapping its mirror window may take. */
static const double MIRROR_SHARE = 0.05;

/* An offscreen image, a window, a window and a headset, or a venue's windows. */
struct display {
    struct offscreen *offscreen;
    struct window *window;
    struct headset *headset;
    struct venue *venue;
    struct monitors *monitors; /* while the venue places its windows */
    bool is_sized, is_quad;
    struct events events;
    struct gamepads gamepads;
    struct awake awake;
    bool is_unattended;
    bool is_mirroring;   /* in this frame */
    double mirror_due_s; /* the mirror is left alone until then */
};

const char *const display_kind_names[] = {"auto", "window", "headset", "offscreen", NULL};

bool display_has_desktop(void)
{
    const char *x11 = g_getenv("DISPLAY"), *wayland = g_getenv("WAYLAND_DISPLAY");
    return (x11 && *x11) || (wayland && *wayland);
}

static bool open_window_and_headset(struct display *display, const struct display_desc *desc, struct error *err)
{
    bool needs_headset = desc->kind == DISPLAY_HEADSET;
    /* Looking can start a runtime, which is no use without an X display. */
    if (needs_headset || (desc->kind == DISPLAY_AUTO && !desc->venue && !desc->is_quad && g_getenv("DISPLAY")))
        display->headset = headset_find(&display->events);
    bool needs_x11 = needs_headset || (display->headset && headset_is_found(display->headset));
    display->window = window_open(
        &(struct window_desc){desc->width, desc->height, needs_x11, desc->is_quad, &display->events, false}, err);
    if (!display->window) {
        g_clear_pointer(&display->headset, headset_close);
        return false;
    }
    window_set_full_screen(display->window, desc->is_full_screen);
    if (display->headset)
        headset_start(display->headset, needs_headset);
    return true;
}

static bool open_parts(struct display *display, const struct display_desc *desc, struct error *err)
{
    if (desc->kind == DISPLAY_HEADSET && desc->venue)
        return error_set(err, "a venue is shown in windows or offscreen, not in a headset");
    if (desc->kind == DISPLAY_OFFSCREEN && desc->is_quad)
        return error_set(err, "quad-buffer stereo needs a window: choose another stereo format");
    if (desc->kind != DISPLAY_OFFSCREEN) {
        bool ok = open_window_and_headset(display, desc, err);
        if (ok || desc->kind != DISPLAY_AUTO || desc->is_quad)
            return ok;
        events_notice(&display->events, "drawing offscreen (%s)", err->message);
    }
    display->offscreen = offscreen_open(desc->width, desc->height, err);
    return display->offscreen;
}

/* A venue's window is a preview until it goes full screen, so it is no wider or taller than any other. */
static void choose_size(struct display_desc *desc)
{
    const int *size = desc->venue ? desc->venue->size : (const int[]){DEFAULT_WIDTH, DEFAULT_HEIGHT};
    double scale = desc->kind == DISPLAY_OFFSCREEN
                       ? 1
                       : fmin(1, fmin((double)DEFAULT_WIDTH / size[0], (double)DEFAULT_HEIGHT / size[1]));
    desc->width = (int)ceil(scale * size[0]);
    desc->height = (int)ceil(scale * size[1]);
}

struct display *display_open(const struct display_desc *desc, struct error *err)
{
    struct display_desc filled = *desc;
    struct display *display = g_new0(struct display, 1);
    display->is_sized = desc->width > 0;
    display->is_quad = desc->is_quad;
    if (!display->is_sized)
        choose_size(&filled);
    if (open_parts(display, &filled, err) && display_set_venue(display, desc->venue, err))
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
    monitors_destroy(display->monitors);
    venue_unref(display->venue);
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

struct headset *display_headset(const struct display *display)
{
    return display->headset;
}

void display_set_title(struct display *display, const char *title)
{
    if (display->window)
        window_set_title(display->window, title);
}

struct venue *display_venue(const struct display *display)
{
    return display->venue;
}

bool display_set_venue(struct display *display, struct venue *venue, struct error *err)
{
    if (display->window && !display->is_sized && monitors_are_named(venue)) {
        struct monitors *monitors = display->monitors ? display->monitors : monitors_create(display->window);
        if (!monitors_arrange(monitors, venue, err)) {
            monitors_destroy(display->monitors ? NULL : monitors);
            return false;
        }
        display->monitors = monitors;
    } else if (display->monitors) {
        g_clear_pointer(&display->monitors, monitors_destroy);
        window_release(display->window);
    }
    venue_ref(venue);
    venue_unref(display->venue);
    display->venue = venue;
    return true;
}

bool display_is_quad(const struct display *display)
{
    return display->is_quad;
}

bool display_set_full_screen(struct display *display, bool is_on, struct error *err)
{
    if (!display->window)
        return error_set(err, "there is no window");
    if (display->monitors)
        return is_on || error_set(err, "the venue keeps its windows on its monitors");
    window_set_full_screen(display->window, is_on);
    return true;
}

bool display_is_full_screen(const struct display *display)
{
    return display->monitors || (display->window && window_is_full_screen(display->window));
}

void display_set_unattended(struct display *display, bool is_on)
{
    display->is_unattended = is_on;
    if (display->window)
        window_hide_cursor(display->window, is_on || display->monitors);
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
    awake_keep(&display->awake, display->is_unattended || display_is_full_screen(display));
    struct error err;
    if (display->monitors && monitors_have_changed(display->monitors) &&
        !monitors_arrange(display->monitors, display->venue, &err))
        events_notice(&display->events, "%s", err.message);
}

bool display_poll(struct display *display, struct input_event *event)
{
    return events_take(&display->events, event);
}

static void share_screen(const struct display *display, struct target whole, struct display_frame *frame)
{
    if (!whole.width)
        return;
    if (venue_output_count(display->venue) > 1)
        target_clear(&whole);
    for (int i = 0; i < venue_output_count(display->venue); i++)
        frame->screens[i] = target_part(&whole, venue_place(display->venue, i, whole.width, whole.height));
    memcpy(frame->size, (int[]){whole.width, whole.height}, sizeof frame->size);
}

void display_begin_frame(struct display *display, struct display_frame *frame)
{
    *frame = (struct display_frame){.period_s =
                                        display->window ? window_period_s(display->window) : 1.0 / OFFSCREEN_RATE_HZ};
    if (!display->monitors)
        share_screen(display, display->window ? window_target(display->window) : offscreen_target(display->offscreen),
                     frame);
    else if (monitors_begin_frame(display->monitors, frame->screens))
        memcpy(frame->size, display->venue->size, sizeof frame->size);
    if (display->headset)
        headset_begin_frame(display->headset, frame);
    display->is_mirroring = frame->is_paced;
    if (display->is_mirroring && clock_now_s() < display->mirror_due_s)
        frame->screens[0] = (struct target){0};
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
    if (display->monitors)
        monitors_swap_others(display->monitors);
    if (display->offscreen)
        glFinish(); /* With no swap to wait for, frames would otherwise pile up in the driver. */
    else if (display->is_mirroring)
        swap_mirror(display);
    else
        window_swap(display->window, true);
}

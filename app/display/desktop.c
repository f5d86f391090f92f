#include "display/desktop.h"

#include "base/clock.h"
#include "display/awake.h"
#include "display/gamepad.h"
#include "display/headset/headset.h"
#include "display/monitors.h"

/* The most of a headset's time that swapping its mirror window may take. */
static const double MIRROR_SHARE = 0.05;

struct desktop {
    struct events *events;
    struct window *window;
    struct headset *headset;
    const struct venue *venue;
    struct monitors *monitors; /* while the venue places its windows */
    struct gamepads gamepads;
    struct awake awake;
    bool is_unattended;
    bool is_mirroring;   /* in this frame */
    double mirror_due_s; /* the mirror is left alone until then */
};

static void *open_desktop(const struct display_desc *desc, struct events *events, struct error *err)
{
    bool needs_headset = desc->kind == &display_with_headset;
    if (needs_headset && desc->venue) {
        error_set(err, "a venue is shown in windows or offscreen, not in a headset");
        return NULL;
    }
    /* Looking can start a runtime, which is no use without an X display. */
    bool may_add_headset = desc->kind == &display_auto && !desc->venue && !desc->is_quad && g_getenv("DISPLAY");
    struct headset *headset = needs_headset || may_add_headset ? headset_find(events) : NULL;
    bool needs_x11 = needs_headset || (headset && headset_is_found(headset)) ||
                     (desc->venue && desc->venue->spans && g_getenv("DISPLAY"));
    struct window *window = window_open(&(struct window_desc){.width = desc->width,
                                                              .height = desc->height,
                                                              .needs_x11 = needs_x11,
                                                              .is_quad = desc->is_quad,
                                                              .events = events},
                                        err);
    if (!window) {
        headset_close(headset);
        return NULL;
    }
    window_set_full_screen(window, desc->is_full_screen);
    if (headset)
        headset_start(headset, needs_headset);
    struct desktop *desktop = g_new(struct desktop, 1);
    *desktop = (struct desktop){.events = events, .window = window, .headset = headset};
    return desktop;
}

static void close_desktop(void *device)
{
    struct desktop *desktop = device;
    headset_close(desktop->headset);
    awake_keep(&desktop->awake, false);
    monitors_destroy(desktop->monitors);
    window_close(desktop->window);
    g_free(desktop);
}

struct headset *desktop_headset(const struct desktop *desktop)
{
    return desktop->headset;
}

void desktop_set_title(struct desktop *desktop, const char *title)
{
    window_set_title(desktop->window, title);
}

bool desktop_set_venue(struct desktop *desktop, const struct venue *venue, struct error *err)
{
    if (monitors_are_named(venue)) {
        struct monitors *monitors = desktop->monitors ? desktop->monitors : monitors_create(desktop->window);
        if (!monitors_arrange(monitors, venue, err)) {
            monitors_destroy(desktop->monitors ? NULL : monitors);
            return false;
        }
        desktop->monitors = monitors;
    } else if (desktop->monitors) {
        g_clear_pointer(&desktop->monitors, monitors_destroy);
        window_release(desktop->window);
        desktop_set_unattended(desktop, desktop->is_unattended);
    }
    desktop->venue = venue;
    return true;
}

bool desktop_set_full_screen(struct desktop *desktop, bool is_on, struct error *err)
{
    if (desktop->monitors)
        return is_on || error_set(err, "the venue keeps its windows on its monitors");
    window_set_full_screen(desktop->window, is_on);
    return true;
}

bool desktop_is_full_screen(const struct desktop *desktop)
{
    return desktop->monitors || window_is_full_screen(desktop->window);
}

void desktop_set_unattended(struct desktop *desktop, bool is_on)
{
    desktop->is_unattended = is_on;
    window_hide_cursor(desktop->window, is_on || desktop->monitors);
}

void desktop_gather_input(struct desktop *desktop)
{
    window_gather_input(desktop->window);
    gamepads_gather_input(&desktop->gamepads, desktop->events);
    awake_keep(&desktop->awake, desktop->is_unattended || desktop_is_full_screen(desktop));
    struct error err;
    if (desktop->monitors && monitors_have_changed(desktop->monitors) &&
        !monitors_arrange(desktop->monitors, desktop->venue, &err))
        events_notice(desktop->events, "%s", err.message);
}

static void begin_frame(void *device, const struct venue *venue, struct display_frame *frame)
{
    struct desktop *desktop = device;
    frame->period_s = window_period_s(desktop->window);
    if (!desktop->monitors)
        display_share_screen(venue, window_target(desktop->window), frame);
    else if (monitors_begin_frame(desktop->monitors, frame->screens))
        memcpy(frame->size, venue->size, sizeof frame->size);
    if (desktop->headset)
        headset_begin_frame(desktop->headset, frame);
    desktop->is_mirroring = frame->is_paced;
    if (desktop->is_mirroring && clock_now_s() < desktop->mirror_due_s)
        frame->screens[0] = (struct target){0};
}

/* It does not wait for the monitor. Some drivers and desktops make it wait anyway, so it is swapped no faster than the
 * monitor refreshes, and more rarely still if swaps turn out to be slow. */
static void swap_mirror(struct desktop *desktop)
{
    double start_s = clock_now_s();
    window_swap(desktop->window, false);
    double cost_s = clock_now_s() - start_s;
    desktop->mirror_due_s = start_s + MAX(window_period_s(desktop->window), cost_s / MIRROR_SHARE);
}

static void end_frame(void *device, bool screen_drawn)
{
    struct desktop *desktop = device;
    if (desktop->headset)
        headset_end_frame(desktop->headset);
    if (!screen_drawn)
        return;
    if (desktop->monitors)
        monitors_swap_others(desktop->monitors);
    if (desktop->is_mirroring)
        swap_mirror(desktop);
    else
        window_swap(desktop->window, true);
}

const struct display_kind display_auto = {"auto", open_desktop, close_desktop, begin_frame, end_frame, true};
const struct display_kind display_window = {"window", open_desktop, close_desktop, begin_frame, end_frame, true};
const struct display_kind display_with_headset = {"headset", open_desktop, close_desktop, begin_frame, end_frame, true};

#include "display/display.h"

#include "display/desktop.h"
#include "display/headset/headset.h"

#include <glad/gl.h>

enum { DEFAULT_WIDTH = 1280, DEFAULT_HEIGHT = 720 };

static const struct display_kind *const kinds[] = {&display_auto, &display_window, &display_with_headset,
                                                   &display_offscreen};

struct display {
    const struct display_kind *kind;
    void *device;
    struct desktop *desktop; /* the device, if it is one */
    struct venue *venue;
    bool is_sized, is_quad;
    struct events events;
};

char **display_kind_names(void)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++)
        g_strv_builder_add(names, kinds[i]->name);
    return g_strv_builder_end(names);
}

bool display_find_kind(const char *name, const struct display_kind **kind, struct error *err)
{
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        if (strcmp(kinds[i]->name, name) == 0) {
            *kind = kinds[i] == &display_auto ? NULL : kinds[i];
            return true;
        }
    }
    g_auto(GStrv) names = display_kind_names();
    g_autofree char *list = g_strjoinv(", ", names);
    return error_set(err, "--display is one of %s, not '%s'", list, name);
}

bool display_has_desktop(void)
{
    const char *x11 = g_getenv("DISPLAY"), *wayland = g_getenv("WAYLAND_DISPLAY");
    return (x11 && *x11) || (wayland && *wayland);
}

/* A venue's window is a preview until it goes full screen, so it is no wider or taller than any other. */
static void choose_size(struct display_desc *desc)
{
    const int *size = desc->venue ? desc->venue->size : (const int[]){DEFAULT_WIDTH, DEFAULT_HEIGHT};
    double fitting = fmin(1, fmin((double)DEFAULT_WIDTH / size[0], (double)DEFAULT_HEIGHT / size[1]));
    double scale = desc->kind->is_desktop ? fitting : 1;
    desc->width = (int)ceil(scale * size[0]);
    desc->height = (int)ceil(scale * size[1]);
}

static bool open_device(struct display *display, struct display_desc desc, struct error *err)
{
    desc.kind = desc.kind ? desc.kind : &display_auto;
    if (desc.is_quad && !desc.kind->is_desktop)
        return error_set(err, "quad-buffer stereo needs a window: choose another stereo format");
    if (!display->is_sized)
        choose_size(&desc);
    display->device = desc.kind->open(&desc, &display->events, err);
    if (!display->device && desc.kind == &display_auto && !desc.is_quad) {
        events_notice(&display->events, "drawing offscreen (%s)", err->message);
        desc.kind = &display_offscreen;
        display->device = desc.kind->open(&desc, &display->events, err);
    }
    display->kind = desc.kind;
    display->desktop = desc.kind->is_desktop ? display->device : NULL;
    return display->device;
}

struct display *display_open(const struct display_desc *desc, struct error *err)
{
    struct display *display = g_new0(struct display, 1);
    display->is_sized = desc->width > 0;
    display->is_quad = desc->is_quad;
    if (!open_device(display, *desc, err) || !display_set_venue(display, desc->venue, err))
        g_clear_pointer(&display, display_close);
    return display;
}

void display_close(struct display *display)
{
    if (!display)
        return;
    if (display->device)
        display->kind->close(display->device);
    venue_unref(display->venue);
    events_clear(&display->events);
    g_free(display);
}

const char *display_name(const struct display *display)
{
    const struct headset *headset = display_headset(display);
    if (!display->desktop)
        return display->kind->name;
    return (headset && headset_is_connected(headset) ? display_with_headset : display_window).name;
}

struct headset *display_headset(const struct display *display)
{
    return display->desktop ? desktop_headset(display->desktop) : NULL;
}

void display_set_title(struct display *display, const char *title)
{
    if (display->desktop)
        desktop_set_title(display->desktop, title);
}

struct venue *display_venue(const struct display *display)
{
    return display->venue;
}

bool display_set_venue(struct display *display, struct venue *venue, struct error *err)
{
    if (display->desktop && !display->is_sized && !desktop_set_venue(display->desktop, venue, err))
        return false;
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
    return display->desktop ? desktop_set_full_screen(display->desktop, is_on, err)
                            : error_set(err, "there is no window");
}

bool display_is_full_screen(const struct display *display)
{
    return display->desktop && desktop_is_full_screen(display->desktop);
}

void display_set_unattended(struct display *display, bool is_on)
{
    if (display->desktop)
        desktop_set_unattended(display->desktop, is_on);
}

bool display_check_context(struct error *err)
{
    return glGetGraphicsResetStatus() == GL_NO_ERROR ||
           error_set(err, "the graphics driver has reset the GPU, and the OpenGL context is lost");
}

void display_gather_input(struct display *display)
{
    if (display->desktop)
        desktop_gather_input(display->desktop);
}

bool display_poll(struct display *display, struct input_event *event)
{
    return events_take(&display->events, event);
}

void display_share_screen(const struct venue *venue, struct target whole, struct display_frame *frame)
{
    if (!whole.width)
        return;
    if (venue_output_count(venue) > 1)
        target_clear(&whole);
    for (int i = 0; i < venue_output_count(venue); i++)
        frame->screens[i] = target_part(&whole, venue_place(venue, i, whole.width, whole.height));
    memcpy(frame->size, (int[]){whole.width, whole.height}, sizeof frame->size);
}

void display_begin_frame(struct display *display, struct display_frame *frame)
{
    *frame = (struct display_frame){0};
    display->kind->begin_frame(display->device, display->venue, frame);
}

void display_end_frame(struct display *display, bool screen_drawn)
{
    display->kind->end_frame(display->device, screen_drawn);
}

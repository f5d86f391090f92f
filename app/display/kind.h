/* What one kind of display does. display.c does the rest, which is the same for all. */
#pragma once

#include "display/events.h"

struct display_kind {
    const char *name; /* for --display */
    /* Returns the `device` that the others get, or NULL. On success an OpenGL 4.5 core context is current, and glad is
     * loaded. `desc` has a size, and `events` outlives the device. */
    void *(*open)(const struct display_desc *desc, struct events *events, struct error *err);
    void (*close)(void *device);
    /* Fills in a frame of zeroes: at least its period, and its screens. `venue` may be NULL. */
    void (*begin_frame)(void *device, const struct venue *venue, struct display_frame *frame);
    void (*end_frame)(void *device, bool screen_drawn);
    bool is_desktop; /* its device is a struct desktop, which has windows and input */
};

/* Gives a frame its screens and its size, where one target holds all of the venue's outputs. */
void display_share_screen(const struct venue *venue, struct target whole, struct display_frame *frame);

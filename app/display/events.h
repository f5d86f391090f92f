/* Input events on their way from a window or a headset to display_poll. */
#pragma once

#include "display/display.h"

#include <glib.h>

/* Zero is an empty queue. */
struct events {
    GQueue queue;
    char *taken_text; /* the last notice that was taken */
};

void events_add(struct events *events, struct input_event event);
void events_notice(struct events *events, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* False when there is none. A notice's text lasts until the next call. */
bool events_take(struct events *events, struct input_event *event);
void events_clear(struct events *events);

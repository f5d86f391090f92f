/* What each key, gamepad button and stick does. */
#pragma once

#include "display/display.h"

#include <glib.h>

struct key_binding {
    const char *key;
    const char *command; /* for an axis, a motion's name, after a minus sign to reverse it */
    const char *help;
    enum input_kind kind;  /* INPUT_KEY, INPUT_BUTTON or INPUT_AXIS */
    bool is_window_only;   /* the console does not share it, and it works in any keyboard layout */
    const char *in_review; /* the command while a source is in hand, if that is another */
};

struct bindings {
    GArray *rows; /* of struct key_binding */
    GStringChunk *strings;
};

/* A stick stands in for a mouse gesture, at this many of the gesture's units a second. */
struct motion {
    const char *name, *help;
    enum input_kind gesture;
    double x, y;
};
extern const struct motion motions[]; /* Ends with a row of zeroes. */

/* The default bindings. */
struct bindings *bindings_create(void);
void bindings_destroy(struct bindings *bindings); /* Accepts NULL. */

/* Takes the place of whatever the key did. A NULL command leaves it doing nothing. The strings are copied. */
void bindings_set(struct bindings *bindings, struct key_binding binding);
/* NULL if the event's key does nothing. */
const struct key_binding *bindings_find(const struct bindings *bindings, const struct input_event *event);

static inline const struct key_binding *bindings_row(const struct bindings *bindings, guint index)
{
    return index < bindings->rows->len ? &g_array_index(bindings->rows, struct key_binding, index) : NULL;
}

/* Whether the console offers it too: any key but those for which it has its own, such as a clicker's. */
bool binding_is_shared(const struct key_binding *binding);
/* `name` may start with a minus sign. NULL if there is no such motion. */
const struct motion *motion_find(const char *name, struct error *err);

/* The changes made to the settings, by whoever made them, as steps that can be taken back and made again. */
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

struct undo {
    json_t *settings;    /* as last noted */
    GQueue done, undone; /* each step holds, by name, the values that reverse it; the latest is last */
    double changed_s;
};

/* Records what differs from last time. A drag, a glide or a held key makes one step. */
void undo_note(struct undo *undo, json_t *settings, const json_t *tables);
/* The same, where only one setting is known to have changed. */
void undo_note_one(struct undo *undo, const char *name, json_t *value, const json_t *tables);
/* The next change is a step of its own, however soon it comes. */
void undo_end_gesture(struct undo *undo);
/* Drops every step. */
void undo_forget(struct undo *undo);
void undo_clear(struct undo *undo);

/* The values to set, which the caller owns, or NULL if there is no such step. */
json_t *undo_take(struct undo *undo, bool again);

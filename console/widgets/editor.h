/* One line of text, edited with a shell's keys. */
#pragma once

#include "console/terminal/area.h"

struct editor {
    GString *text; /* valid UTF-8 */
    size_t cursor; /* in bytes */
};

/* Leaves the cursor at the end. */
void editor_set(struct editor *editor, const char *text);
/* Replaces the text from `start` up to the cursor. */
void editor_replace(struct editor *editor, size_t start, const char *text);
void editor_handle(struct editor *editor, struct input input);
/* Scrolls sideways to keep the cursor in view, and returns the cursor's x on the screen. */
int editor_draw(const struct editor *editor, struct area area);

/* Owns the terminal, and gives it back as it was on any exit. */
#pragma once

#include "base/error.h"

enum style {
    STYLE_PLAIN,
    STYLE_FAINT,
    STYLE_STRONG,
    STYLE_KEY,
    STYLE_HEADING,
    STYLE_BAR,
    STYLE_SELECTED,
    STYLE_BADGE,
    STYLE_DATA,
    STYLE_MARKER,
    STYLE_WARNING,
    STYLE_ERROR,
    STYLE_COUNT
};

struct terminal {
    struct screen *screen;
    bool utf8;
    int attributes[STYLE_COUNT];
};

bool terminal_open(struct terminal *terminal, struct error *err);
void terminal_close(struct terminal *terminal);

/* Whether a signal has asked the program to end. */
bool terminal_should_close(void);
/* Gives the shell its terminal back, until `fg`. */
void terminal_suspend(void);

/* Wipes the next picture. */
void terminal_begin(int *width, int *height);
/* Shows it, with the cursor at (x, y), or hidden if x is negative. */
void terminal_present(int cursor_x, int cursor_y);
/* Makes the next picture start from a cleared screen, in case another program wrote on it. */
void terminal_repaint(void);

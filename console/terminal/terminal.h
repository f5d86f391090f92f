/* Owns the terminal, and gives it back as it was on any exit. */
#pragma once

#include "base/error.h"
#include "console/terminal/palette.h"

enum { MAX_BUTTONS = 64 };

/* A part of the screen where a click stands for a key. */
struct button {
    int x, y, width, height, key;
};

struct terminal {
    struct screen *screen;
    bool utf8;
    struct palette palette;
    struct button buttons[MAX_BUTTONS]; /* of the picture last drawn */
    int button_count;
};

bool terminal_open(struct terminal *terminal, struct error *err);
void terminal_close(struct terminal *terminal);

/* Whether a signal has asked the program to end. */
bool terminal_should_close(void);
/* Gives the shell its terminal back, until `fg`. */
void terminal_suspend(void);

/* The key of the button there, or 0. */
int terminal_button_at(const struct terminal *terminal, int x, int y);

/* Wipes the next picture. */
void terminal_begin(struct terminal *terminal, int *width, int *height);
/* Shows it, with the cursor at (x, y), or hidden if x is negative. */
void terminal_present(int cursor_x, int cursor_y);
/* Makes the next picture start from a cleared screen, in case another program wrote on it. */
void terminal_repaint(void);

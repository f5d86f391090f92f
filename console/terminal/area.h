/* Drawing. Text is UTF-8 from anywhere: it is clipped to its area, cannot steer the terminal, and falls back to ASCII.
 * Coordinates are cells from the area's top left. */
#pragma once

#include "console/terminal/input.h"
#include "console/terminal/terminal.h"

#include <glib.h>

struct area {
    struct terminal *terminal;
    int x, y, width, height;
};

/* Wipes the next picture, and returns all of it. */
struct area area_begin(struct terminal *terminal);
/* Clipped to `area`. */
struct area area_part(struct area area, int x, int y, int width, int height);
struct area area_row(struct area area, int y);
/* Cuts rows off `area`, as many as it has, and returns them. */
struct area area_take_top(struct area *area, int rows);
struct area area_take_bottom(struct area *area, int rows);
struct area area_take_right(struct area *area, int columns);
bool area_has_mouse(struct area area, struct input input);
/* Until the next picture, a click here stands for the key. */
void area_button(struct area area, int key);

int area_measure(struct area area, const char *text);
void area_fill(struct area area, enum style style, const char *glyph);
/* These return the x after the text. Text that does not fit ends in an ellipsis. */
int area_text(struct area area, int x, int y, enum style style, const char *text);
int area_printf(struct area area, int x, int y, enum style style, const char *format, ...) G_GNUC_PRINTF(5, 6);
/* A key's name and what it does, which is a button too. */
int area_key(struct area area, int x, int y, enum style style, const char *key, const char *action);
void area_text_centred(struct area row, enum style style, const char *text);
/* Against the right edge of the first row. Returns the part of `area` to the left of it. */
struct area area_text_right(struct area area, enum style style, const char *text);
/* The end of the text where all of it does not fit, as suits a path. */
void area_text_tail(struct area area, int x, int y, enum style style, const char *text);
/* Wraps at spaces, from row y, which may be outside the area. Returns the number of rows that it needs. */
int area_paragraph(struct area area, int y, enum style style, const char *text);
int area_paragraph_height(struct area area, const char *text);
/* The same, keeping the text's own line breaks. */
int area_lines(struct area area, int y, enum style style, const char *text);
/* A rule across the first row, with a title in it. */
void area_heading(struct area area, const char *title);

/* One cell of a picture: two pixels, each 0xRRGGBB. */
void area_pixels(struct area area, int x, int y, int upper, int lower);
/* A bar that is full at 1. */
void area_progress(struct area area, double fraction);
/* A cell filled from the bottom by at least one eighth. */
const char *area_bar_glyph(int eighths);

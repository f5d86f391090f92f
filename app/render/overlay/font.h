/* The built-in font: measures text, and keeps the glyphs that have been asked for in one atlas. No GL.
 * Text is printable UTF-8. Sizes are in whole pixels to the em. */
#pragma once

#include "base/error.h"

#include <glib.h>
#include <stdint.h>

enum { ATLAS_SIDE = 2048 };

/* The height of a digit or a capital, in ems. */
static const double FONT_CAP_HEIGHT = 0.73;

struct atlas {
    uint8_t *texels;            /* coverage, top row first */
    int dirty_start, dirty_end; /* the rows that have changed; whoever copies them sets both to 0 */
    bool is_full;               /* some glyph had to be left blank */
    int shelf_x, shelf_y, shelf_height;
};

/* Both rectangles are left, bottom, right, top. */
struct glyph_image {
    double extent[4]; /* pixels from the pen */
    float texels[4];
};

struct glyph {
    struct glyph_image ink;
    struct glyph_image halo; /* a fatter shape, to keep the ink apart from whatever is behind it */
    double advance;
    unsigned index;
};

struct font;

struct font *font_create(struct error *err);
void font_destroy(struct font *font); /* Accepts NULL. */

struct atlas *font_atlas(struct font *font);
/* Empties the atlas, which ends the life of every glyph. */
void font_forget(struct font *font);

/* Walks along a text. Start with `rest` and `size` alone. */
struct pen {
    const char *rest;
    int size;
    const struct glyph *glyph;
    double x, end; /* where that glyph starts and ends */
};
/* Moves to the next glyph; false at the end of the text. */
bool font_advance(struct font *font, struct pen *pen);

double font_width(struct font *font, const char *text, int size);
/* Breaks any bytes into at most `most` printable lines, ending in an ellipsis if need be. Free with g_strfreev. */
char **font_wrap(struct font *font, const char *text, int size, double width, int most);
/* The same as one line, which may be empty. The caller frees it. */
char *font_line(struct font *font, const char *text, int size, double width);

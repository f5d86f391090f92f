/* Colours: the styles by day and by night, and the nearest that this terminal has to any other. */
#pragma once

#include <stdbool.h>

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
    STYLE_GO,
    STYLE_ALARM,
    STYLE_COUNT
};

struct palette {
    int colours; /* 0 if there are none, or none are wanted */
    bool night;
};

void palette_init(struct palette *palette);

/* These two apply to what is drawn next. */
void palette_use_style(const struct palette *palette, enum style style);
/* For a cell of two pixels, each 0xRRGGBB. Returns the glyph to draw. */
const char *palette_use_pixels(const struct palette *palette, bool utf8, int upper, int lower);

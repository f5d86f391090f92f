/* Marks: lines, glyphs and patches in the room, the same for both eyes. Later ones cover earlier ones. */
#pragma once

#include "base/vector.h"
#include "render/overlay/font.h"

/* sRGB-encoded colour, and opacity in linear light. */
struct ink {
    float red, green, blue, alpha;
};

static const struct ink INK_TITLE = {0.96F, 0.97F, 0.98F, 1}, INK_TEXT = {0.80F, 0.83F, 0.87F, 1},
                        INK_QUIET = {0.60F, 0.64F, 0.70F, 1}, INK_MODEL = {1, 0.76F, 0.32F, 1},
                        INK_SLICE = {0.50F, 0.90F, 0.80F, 1}, INK_LINE = {0.80F, 0.86F, 0.95F, 0.36F},
                        INK_PLATE = {0.03F, 0.035F, 0.05F, 0.95F};

static inline struct ink ink_faded(struct ink ink, double share)
{
    ink.alpha *= (float)share;
    return ink;
}

enum paint {
    PAINT_LINE,
    PAINT_FLAT,
    PAINT_GLYPH,
    PAINT_COLORMAP,
    PAINT_IMAGE,
    PAINT_RING,
    PAINT_SQUARE,
    PAINT_CROSS,
    PAINT_DIAMOND
};

struct mark {
    enum paint paint;
    bool is_among_gas; /* gas in front of it dims it */
    vec3 corners[4];   /* anticlockwise from the bottom left; a line has only two */
    struct ink inks[4];
    /* Left, bottom, right, top: texels of the atlas or the card's image, 0 to 1 along the colour map, or a shape's
     * radii from its middle. */
    float texture[4];
};

/* In a headset, rays end at such a mark, and it hides the marks behind it. */
static inline bool mark_is_solid(const struct mark *mark)
{
    return mark->paint == PAINT_FLAT && mark->is_among_gas && mark->inks[0].alpha > 0.9F;
}

/* A plane in the room on which things are drawn as on paper. Its points are vec3s in pixels, with z unused. */
struct sheet {
    GArray *marks;
    struct font *font;
    struct transform to_room;
    bool is_among_gas;
};

static inline vec3 point_of(double x, double y)
{
    return vec3_of(x, y, 0);
}

/* A rectangle on a sheet, which may be turned. */
struct area {
    vec3 centre;
    vec3 along; /* the direction of its width, of length 1 */
    double width, height;
};

struct area area_between(double left, double bottom, double right, double top);
/* How far the area reaches from its centre in a direction. */
double area_reach(const struct area *area, vec3 direction);
bool areas_overlap(const struct area *a, const struct area *b);

void marks_add_line(GArray *marks, vec3 from, vec3 to, struct ink ink, bool is_among_gas);
/* Fades the marks from `first` on. */
void marks_fade(GArray *marks, guint first, double share);

/* Adds a mark whose corners are given on the sheet. */
void sheet_add(const struct sheet *sheet, struct mark mark);
void sheet_line(const struct sheet *sheet, vec3 from, vec3 to, struct ink ink);
void sheet_fill(const struct sheet *sheet, const struct area *area, struct ink ink);
/* Fills the area with the colour map, from one place in it at the left to another at the right. */
void sheet_colormap(const struct sheet *sheet, const struct area *area, double from, double to);
/* Fills the area from the card's image. */
void sheet_image(const struct sheet *sheet, const struct area *area, const float texels[4]);

/* The area of a level text, from its baseline to the top of its digits, that starts at `start` on the baseline. */
struct area sheet_text_area(const struct sheet *sheet, const char *text, int size, vec3 start);
/* Writes a text in such an area, which may have been moved and turned. */
void sheet_text(const struct sheet *sheet, const char *text, int size, const struct area *area, struct ink ink);
/* The same with no dark halo, for text on a plate of another colour. */
void sheet_plain_text(const struct sheet *sheet, const char *text, int size, const struct area *area, struct ink ink);
/* Plain text of any bytes on one line, cut to `most_width`. The point lies on its baseline, at the share `anchor` of
 * its width. Returns that width. */
double sheet_write(const struct sheet *sheet, const char *text, int size, vec3 point, double anchor, double most_width,
                   struct ink ink);

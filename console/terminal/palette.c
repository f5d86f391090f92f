#include "console/terminal/palette.h"

#include <curses.h>
#include <glib.h>
#include <math.h>

enum { OWN = -1, INDEXED_COLOURS = 256, DIRECT_COLOURS = 1 << 24 };

struct look {
    int foreground, background;
    attr_t with_colour, without_colour;
    int night_foreground, night_background; /* amounts of red, up to 255 */
};

/* By day, the eight basic colours on the user's own background, which may be light or dark. */
static const struct look looks[STYLE_COUNT] = {
    [STYLE_PLAIN] = {OWN, OWN, A_NORMAL, A_NORMAL, 175, 0},
    [STYLE_FAINT] = {OWN, OWN, A_DIM, A_DIM, 135, 0},
    [STYLE_STRONG] = {OWN, OWN, A_BOLD, A_BOLD, 215, 0},
    [STYLE_KEY] = {COLOR_CYAN, OWN, A_BOLD, A_BOLD, 215, 0},
    [STYLE_HEADING] = {COLOR_CYAN, OWN, A_NORMAL, A_UNDERLINE, 175, 0},
    [STYLE_BAR] = {COLOR_WHITE, COLOR_BLUE, A_BOLD, A_REVERSE, 175, 0},
    [STYLE_SELECTED] = {COLOR_BLACK, COLOR_CYAN, A_NORMAL, A_REVERSE, 0, 175},
    [STYLE_BADGE] = {COLOR_BLACK, COLOR_YELLOW, A_NORMAL, A_REVERSE | A_BOLD, 0, 175},
    [STYLE_DATA] = {COLOR_GREEN, OWN, A_NORMAL, A_NORMAL, 135, 0},
    [STYLE_MARKER] = {COLOR_YELLOW, OWN, A_BOLD, A_BOLD, 215, 0},
    [STYLE_WARNING] = {COLOR_YELLOW, OWN, A_NORMAL, A_NORMAL, 215, 0},
    [STYLE_ERROR] = {COLOR_RED, OWN, A_BOLD, A_BOLD, 255, 0},
    [STYLE_GO] = {COLOR_BLACK, COLOR_GREEN, A_NORMAL, A_REVERSE, 0, 135},
    [STYLE_ALARM] = {COLOR_WHITE, COLOR_RED, A_BOLD, A_REVERSE | A_BOLD, 0, 215},
};

void palette_init(struct palette *palette)
{
    const char *no_colour = g_getenv("NO_COLOR");
    bool colour = !(no_colour && *no_colour) && has_colors() && start_color() == OK && use_default_colors() == OK;
    *palette = (struct palette){.colours = colour ? COLORS : 0};
}

static void use(attr_t attributes, int foreground, int background)
{
    int pair = foreground == OWN && background == OWN ? 0 : MAX(alloc_pair(foreground, background), 0);
    attr_set(attributes, 0, &pair);
}

static int channel_of(int rgb, int channel)
{
    return rgb >> (16 - 8 * channel) & 0xff;
}

/* xterm's 256 colours hold a cube with levels 0, 95, 135, ... 255 from number 16, and greys 8, 18, ... from 232. */
static int cube_step(int level)
{
    return level < 48 ? 0 : MAX((level - 35) / 40, 1);
}

static int nearest_indexed(int rgb)
{
    int mean = (channel_of(rgb, 0) + channel_of(rgb, 1) + channel_of(rgb, 2)) / 3, grey = MIN((mean - 3) / 10, 23);
    int in_cube = 0, cube_error = 0, grey_error = 0;
    for (int channel = 0; channel < 3; channel++) {
        int level = channel_of(rgb, channel), step = cube_step(level);
        int off_cube = level - (step ? 55 + 40 * step : 0), off_grey = level - (8 + 10 * grey);
        in_cube = 6 * in_cube + step;
        cube_error += off_cube * off_cube;
        grey_error += off_grey * off_grey;
    }
    /* Hue says more about gas than its exact brightness does. */
    return cube_error <= 2 * grey_error ? 16 + in_cube : 232 + grey;
}

/* Where colours are given directly, the numbers below 8 still mean the basic ones. */
static int nearest(const struct palette *palette, int rgb)
{
    return palette->colours >= DIRECT_COLOURS ? MAX(rgb & 0xf8f8f8, 8) : nearest_indexed(rgb);
}

static int red(const struct palette *palette, int amount)
{
    if (palette->colours < INDEXED_COLOURS)
        return amount ? COLOR_RED : COLOR_BLACK;
    return palette->colours >= DIRECT_COLOURS ? nearest(palette, amount << 16) : 16 + 36 * cube_step(amount);
}

/* Many terminals turn bold black into grey. With only one red, the darker ones have to be dim. */
static attr_t night_attributes(const struct palette *palette, const struct look *look)
{
    if (!look->night_foreground)
        return A_NORMAL;
    return palette->colours < INDEXED_COLOURS && look->night_foreground < 175 ? A_DIM : look->with_colour & A_BOLD;
}

void palette_use_style(const struct palette *palette, enum style style)
{
    const struct look *look = &looks[style];
    if (!palette->colours)
        use(palette->night ? (look->without_colour & ~A_BOLD) | A_DIM : look->without_colour, OWN, OWN);
    else if (!palette->night)
        use(look->with_colour, look->foreground, look->background);
    else
        use(night_attributes(palette, look), red(palette, look->night_foreground),
            red(palette, look->night_background));
}

/* From 0 to 1. Blue counts for more than it does to the eye, or approaching gas would vanish. */
static double brightness(int rgb)
{
    return (0.35 * channel_of(rgb, 0) + 0.45 * channel_of(rgb, 1) + 0.2 * channel_of(rgb, 2)) / 255;
}

static int pixel_colour(const struct palette *palette, int rgb)
{
    return palette->night ? red(palette, (int)(215 * pow(brightness(rgb), 0.7))) : nearest(palette, rgb);
}

/* The basic colours are numbered by one bit each for red, green and blue. */
static int basic_hue(int rgb)
{
    int most = MAX(MAX(channel_of(rgb, 0), channel_of(rgb, 1)), channel_of(rgb, 2)), hue = 0;
    for (int channel = 0; channel < 3; channel++)
        hue |= (5 * channel_of(rgb, channel) >= 3 * most) << channel;
    return hue;
}

const char *palette_use_pixels(const struct palette *palette, bool utf8, int upper, int lower)
{
    static const char *const shades[] = {" ", ".", ":", "-", "=", "+", "*", "#", "%", "@"};
    int mean = ((upper & 0xfefefe) + (lower & 0xfefefe)) / 2;
    if (palette->colours >= INDEXED_COLOURS) {
        int top = pixel_colour(palette, utf8 ? upper : mean), bottom = pixel_colour(palette, utf8 ? lower : mean);
        use(A_NORMAL, top, bottom);
        return top == bottom ? " " : "▀";
    }
    if (palette->colours && !palette->night)
        use(A_NORMAL, basic_hue(mean), COLOR_BLACK);
    else
        palette_use_style(palette, STYLE_PLAIN);
    return shades[(size_t)(pow(brightness(mean), 0.7) * 9.99)];
}

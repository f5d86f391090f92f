#include "console/terminal/area.h"

#include "base/text.h"

#include <curses.h>
#include <math.h>
#include <string.h>
#include <wchar.h>

struct area area_begin(struct terminal *terminal)
{
    struct area area = {.terminal = terminal};
    terminal_begin(terminal, &area.width, &area.height);
    return area;
}

struct area area_part(struct area area, int x, int y, int width, int height)
{
    int left = CLAMP(x, 0, area.width), top = CLAMP(y, 0, area.height);
    int right = CLAMP(x + width, left, area.width), bottom = CLAMP(y + height, top, area.height);
    return (struct area){area.terminal, area.x + left, area.y + top, right - left, MAX(bottom - top, 0)};
}

struct area area_row(struct area area, int y)
{
    return area_part(area, 0, y, area.width, 1);
}

struct area area_take_top(struct area *area, int rows)
{
    struct area top = area_part(*area, 0, 0, area->width, MAX(rows, 0));
    area->y += top.height;
    area->height -= top.height;
    return top;
}

struct area area_take_bottom(struct area *area, int rows)
{
    struct area bottom = area_part(*area, 0, area->height - MAX(rows, 0), area->width, MAX(rows, 0));
    area->height -= bottom.height;
    return bottom;
}

struct area area_take_right(struct area *area, int columns)
{
    struct area right = area_part(*area, area->width - MAX(columns, 0), 0, MAX(columns, 0), area->height);
    area->width -= right.width;
    return right;
}

void area_button(struct area area, int key)
{
    struct terminal *terminal = area.terminal;
    if (key && terminal->button_count < MAX_BUTTONS)
        terminal->buttons[terminal->button_count++] = (struct button){area.x, area.y, area.width, area.height, key};
}

bool area_has_mouse(struct area area, struct input input)
{
    return input.key >= MOUSE_CLICK && input.x >= area.x && input.x < area.x + area.width && input.y >= area.y &&
           input.y < area.y + area.height;
}

static void append_in_ascii(GString *text, gunichar character)
{
    static const struct {
        const char *glyphs, *ascii;
    } forms[] = {{"σ", "sigma"}, {"─·", "-"},   {"│┤", "|"},  {"┬└", "+"},  {"…", "~"},  {"●", "*"},    {"▲", "^"},
                 {"▀", "\""},    {"█▇▆", "#"},  {"▅▄▃", ":"}, {"▂▁░", "."}, {"×", "x"},  {"←", "Left"}, {"→", "Right"},
                 {"↑", "Up"},    {"↓", "Down"}, {"▸", ">"},   {"–—−", "-"}, {"‘’", "'"}, {"“”", "\""},  {"°", " deg"},
                 {"▼", "v"},     {"✓", "+"},    {"◆", "?"},   {"━", "="}};
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
        if (g_utf8_strchr(forms[i].glyphs, -1, character)) {
            g_string_append(text, forms[i].ascii);
            return;
        }
    }
    char glyph[8] = "";
    g_unichar_to_utf8(character, glyph);
    g_autofree char *ascii = g_str_to_ascii(glyph, "C");
    g_string_append(text, ascii);
}

/* Valid UTF-8 in which the terminal knows every character's width. */
static char *displayable(struct area area, const char *text)
{
    g_autofree char *printable = text_printable(text);
    GString *result = g_string_new(NULL);
    for (const char *at = printable; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (character >= 0x80 && !area.terminal->utf8)
            append_in_ascii(result, character);
        else if (wcwidth((wchar_t)character) < 0 || !g_unichar_isprint(character))
            g_string_append_c(result, '?');
        else
            g_string_append_unichar(result, character);
    }
    return g_string_free(result, false);
}

/* Where displayable text must be cut to fit in `room` cells, and how many it then takes. */
static const char *fit(const char *text, int room, int *width)
{
    for (*width = 0; *text; text = g_utf8_next_char(text)) {
        int cells = wcwidth((wchar_t)g_utf8_get_char(text));
        if (*width + cells > room)
            break;
        *width += cells;
    }
    return text;
}

int area_measure(struct area area, const char *text)
{
    g_autofree char *shown = displayable(area, text);
    int width;
    fit(shown, G_MAXINT / 2, &width);
    return width;
}

static void put(struct area area, int x, int y, enum style style, const char *start, const char *end)
{
    if (y < 0 || y >= area.height || end == start)
        return;
    palette_use_style(&area.terminal->palette, style);
    mvaddnstr(area.y + y, area.x + x, start, (int)(end - start));
}

int area_text(struct area area, int x, int y, enum style style, const char *text)
{
    if (x < 0 || x >= area.width)
        return x;
    g_autofree char *shown = displayable(area, text);
    int width;
    const char *end = fit(shown, area.width - x, &width);
    bool cut = *end;
    if (cut)
        end = fit(shown, area.width - x - 1, &width);
    put(area, x, y, style, shown, end);
    if (!cut)
        return x + width;
    g_autofree char *ellipsis = displayable(area, "…");
    put(area, x + width, y, style, ellipsis, strchr(ellipsis, 0));
    return area.width;
}

int area_printf(struct area area, int x, int y, enum style style, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return area_text(area, x, y, style, text);
}

int area_key(struct area area, int x, int y, enum style style, const char *key, const char *action)
{
    int end = area_printf(area, area_text(area, x, y, STYLE_KEY, key), y, style, " %s", action);
    area_button(area_part(area, x, y, end - x, 1), input_key_named(key));
    return end;
}

void area_text_centred(struct area row, enum style style, const char *text)
{
    area_text(row, MAX(row.width - area_measure(row, text), 0) / 2, 0, style, text);
}

void area_fill(struct area area, enum style style, const char *glyph)
{
    g_autofree char *shown = displayable(area, glyph);
    for (int y = 0; y < area.height; y++)
        for (int x = 0; x < area.width; x++)
            put(area, x, y, style, shown, strchr(shown, 0));
}

struct area area_text_right(struct area area, enum style style, const char *text)
{
    int x = area.width - area_measure(area, text);
    area_text(area, MAX(x, 0), 0, style, text);
    return area_part(area, 0, 0, x, area.height);
}

void area_text_tail(struct area area, int x, int y, enum style style, const char *text)
{
    g_autofree char *shown = displayable(area, text);
    int excess = area_measure(area, shown) - (area.width - x), dropped = 0;
    const char *tail = excess > 0 ? fit(shown, excess + 1, &dropped) : shown;
    area_printf(area, x, y, style, "%s%s", excess > 0 ? "…" : "", tail);
}

int area_paragraph(struct area area, int y, enum style style, const char *text)
{
    g_autofree char *shown = displayable(area, text);
    int rows = 0;
    for (const char *start = shown; *start; rows++) {
        int width;
        const char *end = fit(start, area.width, &width);
        if (end == start)
            break;
        const char *space = *end ? memrchr(start + 1, ' ', (size_t)(end - start)) : NULL;
        put(area, 0, y + rows, style, start, space ? space : end);
        start = space ? space + 1 : end;
    }
    return rows;
}

int area_paragraph_height(struct area area, const char *text)
{
    area.height = 0;
    return area_paragraph(area, 0, STYLE_PLAIN, text);
}

int area_lines(struct area area, int y, enum style style, const char *text)
{
    g_autofree char *spaced = g_strstrip(g_strdelimit(g_strdup(text), "\t\r", ' '));
    g_auto(GStrv) lines = g_strsplit(spaced, "\n", -1);
    int rows = 0;
    for (char **line = lines; *line; line++) {
        int taken = area_paragraph(area, y + rows, style, g_strstrip(*line));
        rows += MAX(taken, 1);
    }
    return rows;
}

void area_heading(struct area area, const char *title)
{
    area_fill(area_row(area, 0), STYLE_FAINT, "─");
    if (*title)
        area_printf(area, 1, 0, STYLE_HEADING, " %s ", title);
}

void area_pixels(struct area area, int x, int y, int upper, int lower)
{
    if (x < 0 || y < 0 || x >= area.width || y >= area.height)
        return;
    const char *glyph = palette_use_pixels(&area.terminal->palette, area.terminal->utf8, upper, lower);
    mvaddstr(area.y + y, area.x + x, glyph);
}

void area_progress(struct area area, double fraction)
{
    int done = (int)lround(fmin(fmax(fraction, 0), 1) * area.width);
    area_fill(area, STYLE_FAINT, "░");
    area_fill(area_part(area, 0, 0, done, area.height), STYLE_DATA, "█");
}

const char *area_bar_glyph(int eighths)
{
    static const char *const blocks[] = {"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    return blocks[CLAMP(eighths, 1, 8) - 1];
}

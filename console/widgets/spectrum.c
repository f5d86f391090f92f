#include "console/widgets/spectrum.h"

#include "console/connection.h"

#include <math.h>

enum { SCALE_WIDTH = 11 };

static const json_t *list_of(const json_t *reading, const char *name)
{
    return json_object_get(json_object_get(reading, "spectrum"), name);
}

static int count_channels(const json_t *reading)
{
    return (int)json_array_size(list_of(reading, "values"));
}

static double number_at(const json_t *reading, const char *name, int channel)
{
    const json_t *number = json_array_get(list_of(reading, name), (size_t)channel);
    return json_is_number(number) ? json_number_value(number) : NAN;
}

int spectrum_direction(const json_t *reading)
{
    return number_at(reading, "spectral", 0) > number_at(reading, "spectral", count_channels(reading) - 1) ? -1 : 1;
}

/* Between a channel and its place from the left, either way. */
static int flipped(const json_t *reading, int index)
{
    return spectrum_direction(reading) < 0 ? count_channels(reading) - 1 - index : index;
}

/* The places from the left that a column stands for: the first, and one past the last. */
static void column_span(struct area bars, const json_t *reading, int column, int span[2])
{
    int64_t count = count_channels(reading);
    span[0] = (int)(column * count / bars.width);
    span[1] = MAX(span[0] + 1, (int)((column + 1) * count / bars.width));
}

/* Of several channels, the one farthest from zero, so that no narrow line is lost. */
int spectrum_channel_at(struct area bars, const json_t *reading, int x)
{
    int span[2];
    column_span(bars, reading, x - bars.x, span);
    int best = flipped(reading, span[0]);
    for (int place = span[0] + 1; place < span[1]; place++) {
        double value = fabs(number_at(reading, "values", flipped(reading, place)));
        if (!isnan(value) && !(value <= fabs(number_at(reading, "values", best))))
            best = flipped(reading, place);
    }
    return best;
}

/* Up in eighths of a row from the row `zero`, or down in halves. */
static void draw_bar(struct area bars, int x, int zero, double rows, enum style style)
{
    if (isnan(rows))
        return;
    for (int eighths = MAX(1, (int)lround(8 * rows)), y = zero - 1; rows >= 0 && eighths > 0; eighths -= 8, y--)
        area_text(bars, x, y, style, area_bar_glyph(eighths));
    for (int halves = (int)lround(-2 * rows), y = zero; halves > 0; halves -= 2, y++)
        area_text(bars, x, y, style, halves > 1 ? "█" : "▀");
}

static void draw_axis(struct area row, const json_t *reading)
{
    int last = count_channels(reading) - 1;
    const char *unit = value_string(reading, "spectral_unit");
    g_autofree char *end = g_strdup_printf(" %.6g", number_at(reading, "spectral", flipped(reading, last)));
    g_autofree char *name = g_strconcat(value_string(reading, "spectral_name"), *unit ? ", " : "", unit, NULL);
    row = area_text_right(row, STYLE_PLAIN, end);
    int x = area_printf(row, 0, 0, STYLE_PLAIN, "%.6g ", number_at(reading, "spectral", flipped(reading, 0)));
    area_text_centred(area_part(row, x, 0, row.width, 1), STYLE_FAINT,
                      *unit && area_measure(row, name) > row.width - x ? unit : name);
}

struct area spectrum_draw(struct area area, const json_t *reading)
{
    struct area bars = area_part(area, SCALE_WIDTH, 0, area.width - SCALE_WIDTH - 1, area.height);
    struct area axis = area_take_bottom(&bars, 1), marker = area_take_bottom(&bars, 1);
    double low = 0, high = 0;
    for (int channel = 0; channel < count_channels(reading); channel++) {
        low = fmin(low, number_at(reading, "values", channel));
        high = fmax(high, number_at(reading, "values", channel));
    }
    if (bars.width < 2 || bars.height < 2 || !count_channels(reading))
        return (struct area){0};
    int zero = low < 0 ? CLAMP((int)(bars.height * high / (high - low)), 1, bars.height - 1) : bars.height;
    double per_row = fmax(fmax(high / zero, low < 0 ? -low / (bars.height - zero) : 0), 1e-300);
    area_printf(area, 1, 0, STYLE_PLAIN, "%9.3g", per_row * zero);
    area_printf(area, 1, zero - 1, STYLE_FAINT, "%9d", 0);
    area_fill(marker, STYLE_FAINT, "─");
    int place = json_object_get(reading, "voxel") ? flipped(reading, value_element(reading, "voxel", 2)) : -1, span[2];
    for (int x = 0; x < bars.width; x++) {
        column_span(bars, reading, x, span);
        int channel = spectrum_channel_at(bars, reading, bars.x + x);
        bool has_cursor = place >= span[0] && place < span[1];
        double inside = number_at(reading, "inside", channel);
        draw_bar(bars, x, zero, number_at(reading, "values", channel) / per_row,
                 has_cursor    ? STYLE_MARKER
                 : inside == 0 ? STYLE_FAINT
                               : STYLE_DATA);
        if (has_cursor)
            area_text(marker, x, 0, STYLE_MARKER, "▲");
        else if (fabs(inside) > 0)
            area_text(marker, x, 0, STYLE_DATA, "━");
    }
    draw_axis(axis, reading);
    return bars;
}

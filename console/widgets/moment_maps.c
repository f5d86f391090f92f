#include "console/widgets/moment_maps.h"

#include "console/connection.h"

#include <math.h>

enum { TEXT_ROWS = 2 };

static int map_columns(const json_t *maps, int width)
{
    return width / MAX((int)json_array_size(maps), 1) - 1;
}

int moment_maps_rows(const json_t *card, int width)
{
    const json_t *maps = json_object_get(card, "moments");
    return json_array_size(maps) ? (map_columns(maps, width) + 1) / 2 + TEXT_ROWS : 0;
}

/* The mean of the map's pixels in a square of that side, or NaN. */
static double mean_in(const json_t *map, double left, double bottom, double side)
{
    const json_t *values = json_object_get(map, "values");
    int width = value_integer(map, "width"), height = value_integer(map, "height"), count = 0;
    double sum = 0, reach = fmax(side - 1, 0) / 2, x0 = left + side / 2, y0 = bottom + side / 2;
    for (int y = (int)fmax(floor(y0 - reach), 0); y <= y0 + reach && y < height; y++)
        for (int x = (int)fmax(floor(x0 - reach), 0); x <= x0 + reach && x < width; x++) {
            const json_t *value = json_array_get(values, (size_t)y * (size_t)width + (size_t)x);
            sum += json_number_value(value);
            count += json_is_number(value);
        }
    return count ? sum / count : NAN;
}

static int colour_of(const json_t *map, double value)
{
    const json_t *colours = json_object_get(map, "colors");
    double low = value_number(map, "low"), high = value_number(map, "high");
    double place = high > low ? (value - low) / (high - low) : 0.5, last = (double)json_array_size(colours) - 1;
    if (isnan(value) || last < 0)
        return 0;
    return value_element(map, "colors", (size_t)lround(CLAMP(place, 0, 1) * last)) & 0xffffff;
}

static void draw_map(struct area area, const json_t *map)
{
    double width = value_integer(map, "width"), height = value_integer(map, "height");
    double side = fmax(width / area.width, height / (2 * area.height));
    for (int y = 0; y < area.height; y++)
        for (int x = 0; x < area.width; x++) {
            double left = width / 2 + (x - area.width / 2.0) * side, top = height / 2 + (area.height - 2 * y) * side;
            area_pixels(area, x, y, colour_of(map, mean_in(map, left, top - side, side)),
                        colour_of(map, mean_in(map, left, top - 2 * side, side)));
        }
}

/* With the unit where there is room for it. */
static void draw_caption(struct area row, enum style style, const char *text, const char *unit)
{
    g_autofree char *whole = g_strconcat(text, *unit ? " " : "", unit, NULL);
    area_text_centred(row, style, area_measure(row, whole) <= row.width ? whole : text);
}

void moment_maps_draw(struct area area, const json_t *card)
{
    const json_t *maps = json_object_get(card, "moments");
    int columns = map_columns(maps, area.width);
    for (size_t i = 0; area.height > TEXT_ROWS && columns > 0 && i < json_array_size(maps); i++) {
        const json_t *map = json_array_get(maps, i);
        struct area panel = area_part(area, (int)i * (columns + 1), 0, columns, area.height);
        draw_caption(area_take_top(&panel, 1), STYLE_HEADING, value_string(map, "title"), "");
        draw_caption(area_take_bottom(&panel, 1), STYLE_FAINT, value_string(map, "range"), value_string(map, "unit"));
        draw_map(panel, map);
    }
}

#include "console/widgets/ramp.h"

#include "console/connection.h"

enum { SWATCH_WIDTH = 16 };

/* Spreads the colours over the row, leaving a gap where one is null. */
static void draw_colours(struct area row, const json_t *colours)
{
    for (int x = 0; x < row.width; x++) {
        const json_t *colour =
            json_array_get(colours, (size_t)((x + 0.5) / row.width * (double)json_array_size(colours)));
        int rgb = (int)(json_integer_value(colour) & 0xffffff);
        if (json_is_integer(colour))
            area_pixels(row, x, 0, rgb, rgb);
    }
}

void ramp_draw_bins(struct area row, const json_t *ramp)
{
    draw_colours(row, json_object_get(ramp, "bins"));
}

void ramp_draw_legend(struct area row, const json_t *ramp)
{
    const json_t *map = json_object_get(ramp, "map");
    const char *shows = value_string(ramp, "shows");
    bool is_velocity = g_str_equal(shows, "velocity");
    g_autofree char *low =
        g_strdup_printf(" %s in %s: %s ", shows, value_string(ramp, "colormap"), is_velocity ? "approaching" : "low");
    const char *high = is_velocity ? " receding ─" : " high ─";
    if (!json_array_size(map) || area_measure(row, low) + SWATCH_WIDTH + area_measure(row, high) > row.width)
        return;
    row = area_text_right(row, STYLE_FAINT, high);
    draw_colours(area_take_right(&row, SWATCH_WIDTH), map);
    area_text_right(row, STYLE_FAINT, low);
}

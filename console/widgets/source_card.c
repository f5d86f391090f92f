#include "console/widgets/source_card.h"

#include "console/sources.h"
#include "console/widgets/moment_maps.h"
#include "console/widgets/spectrum.h"
#include "console/widgets/verdicts.h"

enum { LABEL_WIDTH = 10, COLUMN_WIDTH = 32, LEAST_SPECTRUM_ROWS = 5, TALL_ROWS = 30, SIDE_BY_SIDE_WIDTH = 72 };

static void draw_heading(struct area row, const json_t *card)
{
    area_heading(row, "");
    area_take_right(&row, 1);
    row = area_text_right(row, verdict_look(card)->badge_style, verdict_look(card)->badge);
    int x = area_printf(row, 1, 0, STYLE_STRONG, " %s ", value_string(card, "title"));
    if (*value_string(card, "mask"))
        area_printf(row, x, 0, STYLE_WARNING, "· %s ", value_string(card, "mask"));
}

/* Takes the rows that it needs, up to `most`. */
static void draw_fact(struct area *area, const char *label, enum style style, const char *text, int most)
{
    struct area room = area_part(*area, LABEL_WIDTH, 0, area->width - LABEL_WIDTH, most);
    if (!*text)
        return;
    area_text(area_part(*area, 0, 0, LABEL_WIDTH - 1, 1), 0, 0, STYLE_FAINT, label);
    int rows = area_paragraph_height(room, text);
    if (most == 1)
        area_text(room, 0, 0, style, text);
    else
        area_paragraph(room, 0, style, text);
    if (most > 1 && rows > most)
        area_text_right(area_row(room, most - 1), style, "…");
    area_take_top(area, MIN(rows, most));
}

static void draw_facts(struct area *area, const json_t *card)
{
    const json_t *facts = json_object_get(card, "facts"), *flags = json_object_get(card, "flags");
    int most = area->height > 14 ? 3 : 1;
    g_autoptr(GString) words = g_string_new(NULL);
    for (size_t i = 0; i < json_array_size(flags); i++)
        g_string_append_printf(words, "%s%s", i ? "; " : "", json_string_value(json_array_get(flags, i)));
    for (size_t i = 0; i < json_array_size(facts); i++)
        draw_fact(area, value_string(json_array_get(facts, i), "name"), i ? STYLE_PLAIN : STYLE_STRONG,
                  value_string(json_array_get(facts, i), "text"), most);
    draw_fact(area, "No flux", STYLE_WARNING, value_string(card, "problem"), 3);
    draw_fact(area, "Flags", STYLE_WARNING, words->str, most);
    draw_fact(area, "Note", STYLE_PLAIN, value_string(card, "note"), most);
}

static void draw_spectrum(struct area area, const json_t *card)
{
    const json_t *spectrum = json_object_get(card, "spectrum");
    if (!json_is_object(spectrum))
        return;
    const char *unit = value_string(spectrum, "unit");
    g_autofree char *title = g_strconcat("Spectrum", *unit ? " in " : "", unit, NULL);
    if (area.height > LEAST_SPECTRUM_ROWS + 2)
        area_heading(area_take_top(&area, 1), title);
    spectrum_draw(area, card);
}

static void draw_columns(struct area area, const json_t *card, struct list *list)
{
    const json_t *columns = json_object_get(card, "columns");
    g_autoptr(GArray) order = sources_order_columns(columns);
    int count = (int)order->len, across = MAX(area.width / COLUMN_WIDTH, 1);
    if (area.height > 4)
        area_heading(area_take_top(&area, 1), "Catalogue");
    list_place_text(list, area, area.height ? (count + across - 1) / across : 0);
    int width = list->area.width / across;
    for (int i = list->top * across; i < MIN(count, (list->top + area.height) * across); i++) {
        const json_t *column = json_array_get(columns, g_array_index(order, size_t, i));
        struct area cell = area_part(list->area, i % across * width, i / across - list->top, width - 1, 1);
        int x = area_text(area_part(cell, 0, 0, width / 2, 1), 0, 0, STYLE_FAINT, value_string(column, "name"));
        area_text(cell, MAX(x + 1, LABEL_WIDTH), 0, STYLE_PLAIN, value_string(column, "text"));
    }
}

static void draw_stacked(struct area area, const json_t *card, struct list *columns)
{
    draw_facts(&area, card);
    int rows = area.height, map_rows = moment_maps_rows(card, area.width);
    if (json_is_object(json_object_get(card, "spectrum")))
        draw_spectrum(area_take_top(&area, MAX(rows / 4, LEAST_SPECTRUM_ROWS)), card);
    moment_maps_draw(area_take_top(&area, MIN(map_rows, 2 * rows / 5)), card);
    draw_columns(area, card, columns);
}

static void draw_side_by_side(struct area area, const json_t *card, struct list *columns)
{
    struct area right = area_take_right(&area, 9 * area.width / 20);
    area_take_right(&area, 1);
    draw_facts(&area, card);
    draw_spectrum(area, card);
    int map_rows = moment_maps_rows(card, right.width + 1);
    struct area maps = area_take_top(&right, MIN(map_rows, MAX(2 * right.height / 3, 8)));
    maps.width++;
    moment_maps_draw(maps, card);
    draw_columns(right, card, columns);
}

void source_card_draw(struct area area, const json_t *card, struct list *columns)
{
    draw_heading(area_take_top(&area, 1), card);
    area = area_part(area, 1, 0, area.width - 1, area.height);
    bool is_wide = area.width >= SIDE_BY_SIDE_WIDTH && (area.height < TALL_ROWS || area.width > 3 * area.height);
    (is_wide ? draw_side_by_side : draw_stacked)(area, card, columns);
}

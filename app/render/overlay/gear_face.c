/* The wrist panel's face. */
#include "render/overlay/gear.h"
#include "render/overlay/marks.h"

enum { TEXT_SIZE = 32, NOTE_SIZE = 28, PADDING = 10 };

static const struct ink INK_GROUND = {0.06F, 0.07F, 0.10F, 1}, INK_POINTED = {0.27F, 0.34F, 0.46F, 1};

static void write_item(const struct sheet *sheet, const struct panel_item *item, const struct area *area,
                       struct ink ink)
{
    int size = item->style == ITEM_NOTE ? NOTE_SIZE : TEXT_SIZE;
    double pitch = 1.35 * size;
    g_auto(GStrv) lines =
        font_wrap(sheet->font, item->text, size, area->width - 2 * PADDING, MAX(1, (int)(area->height / pitch)));
    double middle = area->centre.y + pitch * (g_strv_length(lines) - 1.0) / 2;
    for (char **line = lines; *line; line++, middle -= pitch) {
        struct area text = sheet_text_area(sheet, *line, size, point_of(item->left + PADDING, 0));
        text.centre = point_of(item->style <= ITEM_NOTE ? text.centre.x : area->centre.x, middle);
        sheet_plain_text(sheet, *line, size, &text, ink);
    }
}

void gear_draw_face(const struct sheet *sheet, const struct panel_face *face)
{
    const struct {
        struct ink ground, text;
    } styles[] = {
        [ITEM_LABEL] = {.text = INK_TEXT},
        [ITEM_NOTE] = {.text = INK_TEXT},
        [ITEM_BUTTON] = {{0.15F, 0.17F, 0.23F, 1}, INK_TITLE},
        [ITEM_CHOSEN] = {{0.10F, 0.42F, 0.38F, 1}, INK_TITLE},
        [ITEM_BARRED] = {{0.09F, 0.10F, 0.14F, 1}, {0.38F, 0.40F, 0.45F, 1}},
    };
    struct area whole = area_between(0, 0, PANEL_PIXELS, PANEL_PIXELS);
    sheet_fill(sheet, &whole, INK_GROUND);
    for (int i = 0; i < face->count; i++) {
        const struct panel_item *item = &face->items[i];
        int top = PANEL_PIXELS - item->top;
        struct area area = area_between(item->left, top - item->height, item->left + item->width, top);
        if (item->style >= ITEM_BUTTON)
            sheet_fill(sheet, &area, i == face->pointed ? INK_POINTED : styles[item->style].ground);
        write_item(sheet, item, &area, styles[item->style].text);
    }
}

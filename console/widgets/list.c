#include "console/widgets/list.h"

static int clamp_index(int index, int last)
{
    return MAX(MIN(index, last), 0);
}

void list_place_text(struct list *list, struct area area, int rows)
{
    list->count = rows;
    list->top = clamp_index(list->top, rows - area.height);
    list->area = area_part(area, 0, 0, area.width - 1, area.height);
    if (rows <= area.height)
        return;
    struct area track = area_part(area, area.width - 1, 0, 1, area.height);
    int thumb = MAX(area.height * area.height / rows, 1);
    area_fill(track, STYLE_FAINT, "│");
    area_fill(area_part(track, 0, (area.height - thumb) * list->top / (rows - area.height), 1, thumb), STYLE_FAINT,
              "█");
}

void list_place(struct list *list, struct area area, int count)
{
    list->cursor = clamp_index(list->cursor, count - 1);
    list->top = MIN(MAX(list->top, list->cursor - area.height + 1), list->cursor);
    list_place_text(list, area, count);
}

struct area list_row(const struct list *list, int index, enum style *style)
{
    struct area row = area_row(list->area, index - list->top);
    *style = index == list->cursor ? STYLE_SELECTED : STYLE_PLAIN;
    if (index == list->cursor) {
        area_fill(row, STYLE_SELECTED, " ");
        area_text(row, 0, 0, STYLE_SELECTED, "▸");
    }
    return row;
}

/* Rows down. */
static int movement(const struct list *list, struct input input)
{
    switch (input.key) {
    case PRESS_UP:
        return -1;
    case PRESS_DOWN:
        return 1;
    case MOUSE_WHEEL_UP:
        return -3;
    case MOUSE_WHEEL_DOWN:
        return 3;
    case PRESS_HOME:
        return -list->count;
    case PRESS_END:
        return list->count;
    default:
        return 0;
    }
}

enum list_action list_handle(struct list *list, struct input input)
{
    int pointed = list->top + input.y - list->area.y;
    bool clicked = input.key == MOUSE_CLICK && area_has_mouse(list->area, input) && pointed < list->count;
    if (clicked ? pointed == list->cursor : input.key == PRESS_ENTER && list->count)
        return LIST_CHOSEN;
    int rows = clicked ? pointed - list->cursor : movement(list, input);
    list->cursor = clamp_index(list->cursor + rows, list->count - 1);
    return rows ? LIST_MOVED : LIST_IGNORED;
}

bool list_scroll_text(struct list *list, struct input input)
{
    int rows = movement(list, input);
    list->top = clamp_index(list->top + rows, list->count - list->area.height);
    return rows != 0;
}

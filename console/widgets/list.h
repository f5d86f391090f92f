/* The cursor and scroll position of a list. Its owner draws the rows. */
#pragma once

#include "console/terminal/area.h"

struct list {
    int cursor, top, count;
    struct area area;
};

/* Call before drawing the rows. It draws the scroll bar, and leaves `area` as the room for the rows. */
void list_place(struct list *list, struct area area, int count);
/* The item's row, which is empty if it is out of view. The cursor's row is highlighted, and *style says so. */
struct area list_row(const struct list *list, int index, enum style *style);

enum list_action { LIST_IGNORED, LIST_MOVED, LIST_CHOSEN };
/* Enter chooses, as does a click on the cursor's row. */
enum list_action list_handle(struct list *list, struct input input);

/* The same for text, which scrolls without a cursor. */
void list_place_text(struct list *list, struct area area, int rows);
bool list_scroll_text(struct list *list, struct input input);

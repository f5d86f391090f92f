/* Gear: what a headset's wearer holds, as plain data. It is drawn whatever the overlay's setting. */
#pragma once

#include "base/vector.h"

#include <stdbool.h>

enum { PANEL_PIXELS = 1024, PANEL_MOST_ITEMS = 72, GEAR_MOST_HINTS = 8 };
static const double PANEL_SIDE_M = 0.32;
/* Where a tool works, ahead of the controller's own tip. */
static const double GEAR_TIP_M = 0.04;

enum item_style { ITEM_LABEL, ITEM_NOTE, ITEM_BUTTON, ITEM_CHOSEN, ITEM_BARRED };

struct panel_item {
    int left, top, width, height; /* in the panel's pixels, from its top left */
    enum item_style style;
    char text[160];
};

struct panel_face {
    int count;
    int pointed; /* the item under the pointer, or -1 */
    struct panel_item items[PANEL_MOST_ITEMS];
};

struct gear_hand {
    bool is_shown, is_working, has_tip;
    struct transform aim;
    double beam_m; /* the pointer's length; 0 without one */
    int hint_count;
    struct gear_hint {
        const char *control, *action; /* they last for ever */
    } hints[GEAR_MOST_HINTS];
};

struct gear {
    struct transform head;
    struct gear_hand hands[2];
    bool has_panel;
    struct transform panel; /* its middle, with z toward the reader */
    struct panel_face face;
    bool beckons; /* somebody else has moved the cursor, so the wearer is shown the way to it */
};

struct layout;
struct sheet;
void gear_draw(const struct layout *layout);
/* The sheet's origin is the panel's bottom left corner. */
void gear_draw_face(const struct sheet *sheet, const struct panel_face *face);

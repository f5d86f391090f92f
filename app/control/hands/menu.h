/* What the wrist panel offers. Values, choices and help come from the tables of settings and commands. */
#pragma once

#include "render/overlay/gear.h"
#include "show/show.h"

struct menu_facts {
    const struct scene *scene;
    const char *title;       /* of the dataset on display */
    const json_t *datasets;  /* as show/listing.h has them; NULL until they have been listed */
    const struct show *show; /* NULL without one */
    int cue;
    const char *source; /* in words, the one in hand; NULL where there is nothing to review */
    const char *news;   /* may be NULL */
    bool is_for_visitor, is_scenery;
};

struct menu_row;

/* Start with zeroes. */
struct menu {
    struct menu_place {
        const struct menu_row *row; /* whose choices are listed; NULL for the first page */
        int first;
        bool is_turned;  /* in a review, from its own page to the usual one */
        bool is_editing; /* the page for the mask lies over either */
    } place;
    struct menu_target {
        char *command; /* may be NULL */
        struct menu_place leads_to;
        const char *help;
    } targets[PANEL_MOST_ITEMS];
};

/* Fills in the face's items. The one that is pointed at has its help shown. */
void menu_lay_out(struct menu *menu, const struct menu_facts *facts, struct panel_face *face);
/* Turns to the page that the item leads to. Returns its command, if any, which lasts until the next lay-out. */
const char *menu_press(struct menu *menu, int item);
void menu_clear(struct menu *menu);

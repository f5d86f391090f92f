/* The settings that have single keys, each with its keys and its value. */
#pragma once

#include "console/model.h"
#include "console/terminal/area.h"

enum { KEY_GRID_MAX_ENTRIES = 48 };

struct key_entry {
    char keys[16]; /* such as "t T" */
    char setting[48];
    struct area cell;
};

/* As last drawn. */
struct key_grid {
    struct key_entry entries[KEY_GRID_MAX_ENTRIES];
    int count;
};

/* How many it needs to show them all. */
int key_grid_rows(const struct model *model, int width);
void key_grid_draw(struct key_grid *grid, struct area area, const struct model *model);
/* A click steps a setting forward, and the wheel either way. */
bool key_grid_handle(const struct key_grid *grid, struct model *model, struct input input);

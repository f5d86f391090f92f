#include "console/widgets/key_grid.h"

#include "base/words.h"
#include "console/tables.h"

#include <string.h>

enum { KEYS_WIDTH = 4, MIN_COLUMN_WIDTH = 26, MAX_COLUMNS = 4 };

/* Neighbouring keys that act on one setting share an entry. */
static void add_key(struct key_grid *grid, const char *key, const char *setting)
{
    struct key_entry *last = grid->count ? &grid->entries[grid->count - 1] : NULL;
    if (last && g_str_equal(last->setting, setting)) {
        g_strlcat(last->keys, " ", sizeof last->keys);
    } else if (grid->count < KEY_GRID_MAX_ENTRIES) {
        last = &grid->entries[grid->count++];
        *last = (struct key_entry){0};
        g_strlcpy(last->setting, setting, sizeof last->setting);
    } else {
        return;
    }
    g_strlcat(last->keys, key, sizeof last->keys);
}

static void gather(struct key_grid *grid, const json_t *tables)
{
    grid->count = 0;
    const json_t *keys = json_object_get(tables, "keys");
    for (size_t i = 0; i < json_array_size(keys); i++) {
        struct error err;
        g_auto(GStrv) words = words_split(value_string(json_array_get(keys, i), "command"), &err);
        if (words && words[0] && words[1] && tables_setting(tables, words[1]) && !setting_is_house_control(words[1]))
            add_key(grid, value_string(json_array_get(keys, i), "key"), words[1]);
    }
}

static int column_count(int width)
{
    return CLAMP(width / MIN_COLUMN_WIDTH, 1, MAX_COLUMNS);
}

int key_grid_rows(const struct model *model, int width)
{
    struct key_grid grid;
    gather(&grid, model->tables);
    return (grid.count + column_count(width) - 1) / column_count(width);
}

/* "projection" says enough without its group, but "min" does not. */
static const char *label(const struct key_entry *entry)
{
    const char *dot = strrchr(entry->setting, '.');
    return dot && strlen(dot + 1) > 5 ? dot + 1 : entry->setting;
}

static void draw_entry(const struct key_entry *entry, int value_x, const struct model *model)
{
    area_text(entry->cell, 0, 0, STYLE_KEY, entry->keys);
    area_text(entry->cell, KEYS_WIDTH, 0, STYLE_PLAIN, label(entry));
    g_autofree char *value = model_setting_shown(model, entry->setting);
    int x = area_text(entry->cell, value_x, 0, STYLE_STRONG, value);
    const json_t *in_use = json_object_get(json_object_get(model->status, "levels"), entry->setting);
    if (g_str_equal(value, "auto") && json_is_number(in_use))
        area_printf(entry->cell, x + 1, 0, STYLE_FAINT, "%.2g", json_number_value(in_use));
}

/* Entries run down each column in turn. A column's labels take what they need, and the values share the rest. */
void key_grid_draw(struct key_grid *grid, struct area area, const struct model *model)
{
    gather(grid, model->tables);
    int columns = column_count(area.width), rows = area.height;
    grid->count = MIN(grid->count, columns * rows);
    int value_x[MAX_COLUMNS] = {0}, spare = area.width - 1;
    for (int i = 0; i < grid->count; i++)
        value_x[i / rows] = MAX(value_x[i / rows], KEYS_WIDTH + (int)strlen(label(&grid->entries[i])) + 1);
    for (int column = 0; column < columns; column++)
        spare -= value_x[column];
    for (int column = 0, x = 1; column < columns; column++) {
        int width = column == columns - 1 ? area.width : value_x[column] + spare / columns;
        for (int i = column * rows; i < MIN((column + 1) * rows, grid->count); i++) {
            grid->entries[i].cell = area_part(area, x, i % rows, width - 1, 1);
            draw_entry(&grid->entries[i], value_x[column], model);
        }
        x += width;
    }
}

bool key_grid_handle(const struct key_grid *grid, struct model *model, struct input input)
{
    for (int i = 0; i < grid->count; i++) {
        if (input.key != MOUSE_DRAG && area_has_mouse(grid->entries[i].cell, input)) {
            model_step(model, grid->entries[i].setting, input.key == MOUSE_WHEEL_DOWN ? -1 : 1);
            return true;
        }
    }
    return false;
}

#include "console/widgets/source_table.h"

#include "console/widgets/verdicts.h"

/* The first three stay in view. */
enum { COLUMN_VERDICT, COLUMN_ID, COLUMN_NAME, FIRST_SCROLLING };
enum { MARGIN = 2, GAP = 2, WIDEST_CELL = 28, ROWS_FOR_UNITS = 14, NARROW_WIDTH = 80, KEY_ROOM = 10 };

struct table_column {
    const char *name, *unit;
    int cell; /* its place among a row's cells; -1 where the row has a member of that name */
    int width, x;
    bool is_text;
};

static struct table_column *column_at(const struct source_table *table, int index)
{
    return &g_array_index(table->columns, struct table_column, (guint)index);
}

static int column_count(const struct source_table *table)
{
    return table->columns ? (int)table->columns->len : 0;
}

void source_table_clear(struct source_table *table)
{
    g_clear_pointer(&table->columns, g_array_unref);
    g_clear_pointer(&table->known, json_decref);
}

static void add_column(struct source_table *table, const char *name, const char *unit, int cell)
{
    struct table_column column = {.name = name, .unit = unit, .cell = cell};
    g_array_append_val(table->columns, column);
}

static void follow_columns(struct source_table *table, json_t *columns)
{
    if (table->columns && json_equal(columns, table->known))
        return;
    source_table_clear(table);
    table->known = json_incref(columns);
    table->columns = g_array_new(false, false, sizeof(struct table_column));
    add_column(table, "verdict", "", -1);
    add_column(table, "id", "", -1);
    add_column(table, "name", "", -1);
    g_autoptr(GArray) order = sources_order_columns(columns);
    for (guint place = 0; place < order->len; place++) {
        size_t i = g_array_index(order, size_t, place);
        const char *name = value_string(json_array_get(columns, i), "name");
        if (g_ascii_strcasecmp(name, "id") != 0 && g_ascii_strcasecmp(name, "name") != 0)
            add_column(table, name, value_string(json_array_get(columns, i), "unit"), (int)i);
    }
    add_column(table, "note", "", -1);
    table->picked = COLUMN_ID;
    table->leftmost = FIRST_SCROLLING;
}

static const json_t *cell_of(const json_t *row, const struct table_column *column)
{
    return column->cell < 0 ? json_object_get(row, column->name)
                            : json_array_get(json_object_get(row, "cells"), (size_t)column->cell);
}

static char *cell_text(const json_t *cell)
{
    if (json_is_real(cell))
        return g_strdup_printf("%.6g", json_real_value(cell));
    return !cell || json_is_null(cell) ? g_strdup("") : value_text(cell);
}

/* A column only grows, so that the table holds still while it scrolls. */
static int fit_column(struct source_table *table, int index, const struct sources *sources, bool has_units)
{
    struct table_column *column = column_at(table, index);
    struct area area = table->list.area;
    if (index == COLUMN_VERDICT)
        return column->width = 2;
    int width = MAX(area_measure(area, column->name) + 1, has_units ? area_measure(area, column->unit) : 0);
    for (int y = 0; y < area.height; y++) {
        const json_t *cell = cell_of(sources_row(sources, table->list.top + y), column);
        g_autofree char *text = cell_text(cell);
        int needed = area_measure(area, text);
        width = MAX(width, needed);
        column->is_text |= json_is_string(cell);
    }
    column->width = MIN(MAX(column->width, width), MIN(WIDEST_CELL, area.width / 3));
    return column->width;
}

/* Returns one past the last column that is wholly in view. A column that is out of view has x 0. */
static int place_columns(struct source_table *table, const struct sources *sources, bool has_units)
{
    int x = MARGIN, end = 0;
    for (int i = 0; i < column_count(table); i++) {
        bool is_shown = x < table->list.area.width && (i < FIRST_SCROLLING || i >= table->leftmost);
        int width = is_shown ? fit_column(table, i, sources, has_units) : 0;
        is_shown &= x + width <= table->list.area.width || i <= table->leftmost;
        column_at(table, i)->x = is_shown ? x : 0;
        x += width ? width + (i == COLUMN_VERDICT ? 0 : GAP) : 0;
        end = is_shown ? i + 1 : end;
    }
    return end;
}

static void show_picked_column(struct source_table *table, const struct sources *sources, bool has_units)
{
    table->leftmost = MAX(MIN(table->leftmost, table->picked), FIRST_SCROLLING);
    while (place_columns(table, sources, has_units) <= table->picked && table->leftmost < table->picked)
        table->leftmost++;
}

static void draw_cell(struct area row, const struct table_column *column, enum style style, const char *text)
{
    struct area cell = area_part(row, column->x, 0, column->x ? column->width : 0, 1);
    if (column->is_text)
        area_text(cell, 0, 0, style, text);
    else
        area_text_right(cell, style, text);
}

static bool is_sorted_by(const struct sources *sources, const struct table_column *column)
{
    return g_ascii_strcasecmp(value_string(json_object_get(sources->answer, "sort"), "column"), column->name) == 0;
}

static bool is_sorted_down(const struct sources *sources)
{
    return value_flag(json_object_get(sources->answer, "sort"), "down");
}

static void draw_heads(const struct source_table *table, const struct sources *sources)
{
    for (int i = 0; i < column_count(table); i++) {
        const struct table_column *column = column_at(table, i);
        const char *order = !is_sorted_by(sources, column) ? "" : is_sorted_down(sources) ? "▼" : "▲";
        g_autofree char *head = g_strconcat(i == COLUMN_VERDICT ? "✓" : column->name, order, NULL);
        draw_cell(area_row(table->heads, 0), column, i == table->picked ? STYLE_SELECTED : STYLE_HEADING, head);
        draw_cell(area_row(table->heads, 1), column, STYLE_FAINT, column->unit);
    }
}

static void draw_row(const struct source_table *table, const struct sources *sources, int index)
{
    enum style style;
    struct area row = list_row(&table->list, index, &style);
    const json_t *source = sources_row(sources, index);
    bool is_picked = style == STYLE_SELECTED;
    if (index == sources_current(sources))
        area_text(row, 0, 0, is_picked ? style : STYLE_MARKER, "●");
    if (!source)
        return;
    if (!is_picked && value_flag(source, "outside"))
        style = STYLE_FAINT;
    area_text(row, MARGIN, 0, is_picked ? style : verdict_look(source)->style, verdict_look(source)->glyph);
    if (*value_string(source, "note"))
        area_text(row, MARGIN + 1, 0, style, "\"");
    for (int i = COLUMN_ID; i < column_count(table); i++) {
        g_autofree char *text = column_at(table, i)->x ? cell_text(cell_of(source, column_at(table, i))) : NULL;
        if (text)
            draw_cell(row, column_at(table, i), style, text);
    }
    g_autofree char *remark =
        g_strconcat("  ", value_flag(source, "outside") ? "outside the cube" : value_string(source, "mask"), NULL);
    if (remark[2])
        area_text_right(row, is_picked ? style : STYLE_WARNING, remark);
}

static void draw_heading(struct area row, const json_t *answer, const struct model *model)
{
    static const char *const keys[][2] = {{"/", "filter"}, {"s", "sort"}, {"v", "view"}};
    bool is_narrow = row.width >= NARROW_WIDTH && row.width < NARROW_WIDTH + 20;
    int total = value_integer(answer, "total"), outside = value_integer(answer, "outside");
    const char *filter = value_string(answer, "filter");
    area_heading(row, "");
    row = verdicts_draw_progress(row, json_object_get(model->status, "review"), value_integer(answer, "undecided"));
    int x = *filter ? area_printf(row, 1, 0, STYLE_HEADING, " %d of %d ", value_integer(answer, "listed"), total)
                    : area_printf(row, 1, 0, STYLE_HEADING, " %d source%s ", total, total == 1 ? "" : "s");
    if (outside)
        x = area_printf(row, x, 0, STYLE_WARNING, "· %d outside%s ", outside, *filter ? "" : " the cube");
    if (*filter)
        x = area_printf(row, x, 0, STYLE_PLAIN, "· %s ", filter);
    /* The row of hints has no room for these in a narrow terminal. */
    for (size_t i = 0; is_narrow && i < G_N_ELEMENTS(keys) && x + KEY_ROOM < row.width; i++)
        x = area_text(row,
                      area_key(row, area_text(row, x, 0, STYLE_PLAIN, " "), 0, STYLE_PLAIN, keys[i][0], keys[i][1]), 0,
                      STYLE_PLAIN, " ");
}

/* It is kept a row or two from the edge, so that the sources to come can be seen. */
static void follow_source(struct source_table *table, const struct sources *sources, int rows)
{
    int current = sources_current(sources), ahead = MIN(rows / 2, 3);
    if (table->followed == current + 1)
        return;
    table->followed = current + 1;
    table->list.cursor = MAX(current, 0);
    table->list.top = MAX(table->list.top, current + ahead - rows + 1);
}

void source_table_draw(struct source_table *table, struct area area, struct sources *sources, const struct model *model)
{
    bool has_units = area.height >= ROWS_FOR_UNITS;
    draw_heading(area_take_top(&area, 1), sources->answer, model);
    table->heads = area_take_top(&area, 1 + has_units);
    follow_columns(table, json_object_get(sources->answer, "columns"));
    follow_source(table, sources, area.height);
    list_place(&table->list, area, value_integer(sources->answer, "listed"));
    sources_want(sources, table->list.top, MAX(area.height, 1));
    show_picked_column(table, sources, has_units);
    draw_heads(table, sources);
    for (int i = table->list.top; i < MIN(table->list.count, table->list.top + area.height); i++)
        draw_row(table, sources, i);
    if (!table->list.count && *value_string(sources->answer, "filter"))
        area_text(area, MARGIN, 0, STYLE_WARNING, "No source passes the filter. / changes it.");
}

static void sort_by_picked(const struct source_table *table, const struct sources *sources, struct model *model)
{
    const struct table_column *column = column_at(table, table->picked);
    MODEL_SEND(model, "sort", column->name, is_sorted_by(sources, column) && !is_sorted_down(sources) ? "down" : NULL);
}

static bool handle_columns(struct source_table *table, const struct sources *sources, struct model *model,
                           struct input input)
{
    bool is_clicked = input.key == MOUSE_CLICK && area_has_mouse(table->heads, input);
    for (int i = 0; is_clicked && i < column_count(table); i++)
        if (column_at(table, i)->x && column_at(table, i)->x <= input.x - table->heads.x)
            table->picked = i;
    if (input.key == ',' || input.key == '.')
        table->picked = CLAMP(table->picked + (input.key == '.' ? 1 : -1), 0, column_count(table) - 1);
    else if (input.key == 's' || is_clicked)
        sort_by_picked(table, sources, model);
    else
        return false;
    return true;
}

static void turn_page(struct list *list, int direction)
{
    list->top += direction * list->area.height;
    list->cursor = CLAMP(list->cursor + direction * list->area.height, 0, MAX(list->count - 1, 0));
}

bool source_table_handle(struct source_table *table, const struct sources *sources, struct model *model,
                         struct input input)
{
    if (!column_count(table))
        return false;
    enum list_action action = list_handle(&table->list, input);
    const json_t *row = sources_row(sources, table->list.cursor);
    g_autofree char *id = cell_text(json_object_get(row, "id"));
    if (action == LIST_CHOSEN && row)
        MODEL_SEND(model, "source", id);
    else if (input.key == PRESS_PAGE_UP || input.key == PRESS_PAGE_DOWN)
        turn_page(&table->list, input.key == PRESS_PAGE_UP ? -1 : 1);
    else if (input.key == PRESS_ESCAPE)
        table->followed = -1;
    else
        return action != LIST_IGNORED || handle_columns(table, sources, model, input);
    return true;
}

bool source_table_strays(const struct source_table *table)
{
    return table->followed > 0 && table->list.cursor != table->followed - 1;
}

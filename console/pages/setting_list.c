#include "console/pages/setting_list.h"

#include "console/tables.h"
#include "console/widgets/setting_help.h"

enum { VALUE_X = 24, HELP_X = 41, DETAIL_ROWS = 5 };

static const json_t *setting_at(const struct model *model, const char *const *names, int index)
{
    if (names)
        return tables_setting(model->tables, names[index]);
    return json_array_get(json_object_get(model->tables, "settings"), (size_t)index);
}

static void draw_setting(struct area row, enum style style, const struct model *model, const json_t *setting)
{
    bool selected = style == STYLE_SELECTED;
    const char *name = value_string(setting, "name");
    int value_x = MIN(VALUE_X, row.width * 3 / 5);
    area_text(area_part(row, 0, 0, value_x - 1, 1), 2, 0, style, name);

    g_autofree char *value = model_setting_shown(model, name);
    g_autofree char *exact = model_setting(model, name);
    g_autofree char *usual = value_text(json_object_get(setting, "default"));
    int x = area_text(row, value_x, 0, selected || g_str_equal(exact, usual) ? style : STYLE_MARKER, value);
    area_text(row, MAX(x + 2, HELP_X), 0, selected ? style : STYLE_FAINT, value_string(setting, "help"));
}

static void draw_detail(struct area area, const json_t *setting)
{
    g_autofree char *usual = value_text(json_object_get(setting, "default"));
    g_autofree char *title = g_strdup_printf("%s (default %s)", value_string(setting, "name"), usual);
    area_heading(area_take_top(&area, 1), title);
    area = area_part(area, 1, 0, area.width - 2, area.height);
    g_autofree char *values = setting_help_values(setting);
    area_paragraph(area, area_paragraph(area, 0, STYLE_PLAIN, value_string(setting, "help")), STYLE_HEADING, values);
}

void setting_list_draw(struct page_context context, struct list *list, const char *const *names, struct area area)
{
    struct area detail = area_take_bottom(&area, area.height > 2 * DETAIL_ROWS ? DETAIL_ROWS : 0);
    size_t count =
        names ? g_strv_length((char **)names) : json_array_size(json_object_get(context.model->tables, "settings"));
    list_place(list, area, (int)count);
    for (int i = 0; i < list->count; i++) {
        enum style style;
        struct area row = list_row(list, i, &style);
        draw_setting(row, style, context.model, setting_at(context.model, names, i));
    }
    draw_detail(detail, setting_at(context.model, names, list->cursor));
}

bool setting_list_handle(struct page_context context, struct list *list, const char *const *names, struct input input)
{
    enum list_action action = list_handle(list, input);
    const char *name = value_string(setting_at(context.model, names, list->cursor), "name");
    if (action == LIST_CHOSEN)
        page_edit_setting(context, name);
    else if (input.key == PRESS_LEFT || input.key == PRESS_RIGHT)
        model_step(context.model, name, input.key == PRESS_LEFT ? -1 : 1);
    else if (*name && (input.key == PRESS_DELETE || input.key == PRESS_BACKSPACE))
        MODEL_SEND(context.model, "reset", name);
    else
        return action == LIST_MOVED;
    return true;
}

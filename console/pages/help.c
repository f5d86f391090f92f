/* The console's own keys, then the keys and commands that the renderer describes. */
#include "console/pages/page.h"
#include "console/widgets/list.h"

static const struct hint own_keys[] = {
    {"Tab, 1 to 4", "change page"},
    {":", "type a command; Tab completes it, and ↑ recalls earlier ones"},
    {"Shift+arrows", "orbit the camera"},
    {"← →", "on the Look page, move a threshold; or drag it with the mouse"},
    {"↓ ↑", "on the Look page, hold the lower or the upper threshold"},
    {"q", "leave the console; the picture stays"},
    {"Q", "end the renderer too, after a question"},
    {0},
};

/* Each returns the row after what it drew. */
static int draw_entry(struct area area, int y, int indent, struct hint hint)
{
    bool overlong = area_measure(area, hint.keys) > indent - 4;
    area_text(area, 2, y, STYLE_KEY, hint.keys);
    y += overlong;
    int rows = area_paragraph(area_part(area, indent, 0, area.width, area.height), y, STYLE_PLAIN, hint.action);
    return y + MAX(rows, 1);
}

static int draw_title(struct area area, int y, const char *title)
{
    area_heading(area_row(area, y), title);
    return y + 1;
}

static int draw_help(struct area area, int y, const json_t *tables)
{
    int indent = MIN(16, area.width / 3);
    y = draw_title(area, y, "Keys of the console");
    for (const struct hint *hint = own_keys; hint->keys; hint++)
        y = draw_entry(area, y, indent, *hint);
    if (!tables)
        return y;

    y = draw_title(area, y, "Keys that also work in the picture's window");
    const json_t *keys = json_object_get(tables, "keys"), *commands = json_object_get(tables, "commands");
    for (size_t i = 0; i < json_array_size(keys); i++) {
        const json_t *key = json_array_get(keys, i);
        y = draw_entry(area, y, indent, (struct hint){value_string(key, "key"), value_string(key, "help")});
    }
    y = draw_title(area, y, "Commands");
    for (size_t i = 0; i < json_array_size(commands); i++) {
        const json_t *command = json_array_get(commands, i);
        y = draw_entry(area, y, indent * 3 / 2,
                       (struct hint){value_string(command, "usage"), value_string(command, "help")});
    }
    return y;
}

static void draw(struct page_context context, struct area area)
{
    struct list *list = context.state;
    list_place_text(list, area, draw_help(area_part(area, 0, 0, area.width - 1, 0), 0, context.model->tables));
    draw_help(list->area, -list->top, context.model->tables);
}

static bool handle(struct page_context context, struct input input)
{
    return list_scroll_text(context.state, input);
}

const struct page help_page = {
    .title = "Help",
    .hints = (const struct hint[]){{"↑ ↓", "scroll"}, {"Esc", "back"}, {0}},
    .state_size = sizeof(struct list),
    .draw = draw,
    .handle = handle,
};

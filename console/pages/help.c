/* The console's own keys, then the keys and commands that the renderer describes. */
#include "console/pages/page.h"
#include "console/widgets/list.h"

/* Here `keys` is the command, whose key is looked up. */
static const struct hint show_keys[] = {
    {"go", "GO: start the next cue"},
    {"back", "go back one cue; on the Show page, ← does too"},
    {"pause", "pause, and carry on"},
    {"rejoin", "rejoin the show, after changing the picture by hand"},
    {"blackout", "black out at once, and bring the picture back; F8 does too"},
    {"panic", "panic: fade to a safe picture; F9 does too"},
    {"unattended", "leave the exhibit to visitors, after a question; or take over"},
    {0},
};

static const struct hint own_keys[] = {
    {"Tab, 1 to 7", "change page"},
    {"↑ ↓ Enter", "on the Show page, pick a cue and jump to it"},
    {"- +", "on the Show page, dim or brighten the picture"},
    {"E", "on the Show page, end the show, after a question"},
    {"Shift+arrows", "orbit the camera; or drag the preview with the mouse"},
    {"z Z", "zoom in, out"},
    {"u U", "undo, redo a change to the look or the camera"},
    {"n", "night colours on or off"},
    {":", "type a command; Tab completes it, and ↑ recalls earlier ones"},
    {"q Q", "leave the console; end the renderer too, after a question"},
    {0},
};

static const struct hint review_keys[] = {
    {"g a w", "the source in hand is real, an artefact, or needs work; Delete takes its verdict back"},
    {"← →", "the previous, the next source"},
    {"↑ ↓ Enter", "pick a source in the list and go to it; PageUp, PageDown, Home and End move farther"},
    {"t", "type a note"},
    {"/", "filter the list"},
    {", . s", "pick a column, and sort by it; s again reverses the order"},
    {"v", "show the card alone, the list alone, or both"},
    {"x", "export the catalogue with its verdicts"},
    {"u U", "undo, redo an edit of the mask"},
    {"m M", "save a bookmark, return to one"},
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
    y = draw_title(area, y, "Running a show");
    for (const struct hint *hint = show_keys; hint->keys; hint++)
        y = draw_entry(area, y, indent, (struct hint){keys_name_for(tables, hint->keys), hint->action});
    y = draw_title(area, y, "Keys of the console");
    for (const struct hint *hint = own_keys; hint->keys; hint++)
        y = draw_entry(area, y, indent, *hint);
    y = draw_title(area, y, "On the Review page");
    for (const struct hint *hint = review_keys; hint->keys; hint++)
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

static void hints(struct page_context context G_GNUC_UNUSED, struct hint *hints)
{
    PAGE_HINTS(hints, {"↑ ↓", "scroll"}, {"Esc", "back"});
}

const struct page help_page = {
    .title = "Help",
    .hints = hints,
    .state_size = sizeof(struct list),
    .draw = draw,
    .handle = handle,
};

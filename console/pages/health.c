/* The notes on the picture, then everything that has been said, newest first. */
#include "console/pages/page.h"
#include "console/widgets/list.h"

enum { LABEL_WIDTH = 11 };

/* Returns the row after the entry. */
static int draw_entry(struct area area, int y, const char *label, enum style style, const char *text)
{
    area_text(area, 1, y, STYLE_FAINT, label);
    return y + area_paragraph(area_part(area, LABEL_WIDTH, 0, area.width, area.height), y, style, text);
}

static int draw_entries(struct area area, int y, const struct model *model)
{
    if (model->status)
        y = draw_entry(area, y, "OpenGL", STYLE_PLAIN, value_string(model->status, "renderer"));
    const json_t *notes = json_object_get(model->status, "notes");
    for (size_t i = 0; i < json_array_size(notes); i++) {
        g_autofree char *note = value_text(json_array_get(notes, i));
        y = draw_entry(area, y, "note", STYLE_WARNING, note);
    }
    for (unsigned i = model->messages->len; i-- > 0;) {
        const struct message *message = model->messages->pdata[i];
        y = draw_entry(area, y, message->time, page_message_style(message->tone), message->text);
    }
    return y;
}

static void draw(struct page_context context, struct area area)
{
    struct list *list = context.state;
    area_heading(area_take_top(&area, 1), "Notes and messages, newest first");
    list_place_text(list, area, draw_entries(area_part(area, 0, 0, area.width - 1, 0), 0, context.model));
    draw_entries(list->area, -list->top, context.model);
}

static bool handle(struct page_context context, struct input input)
{
    return list_scroll_text(context.state, input);
}

const struct page messages_page = {
    .title = "Messages",
    .hints = (const struct hint[]){{"↑ ↓", "scroll"}, {0}},
    .state_size = sizeof(struct list),
    .draw = draw,
    .handle = handle,
};

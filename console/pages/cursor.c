/* What the 3D cursor reads, and the spectrum through it. The docent points from here. */
#include "base/clock.h"
#include "base/text.h"
#include "console/pages/page.h"
#include "console/widgets/spectrum.h"

enum { READING_ROWS = 6 };

struct cursor {
    struct area bars;
    int sent[3]; /* keys can come faster than readings */
    double sent_s;
};

static void draw_reading(struct area area, const json_t *reading)
{
    const json_t *lines = json_object_get(reading, "text");
    area_heading(area, "Cursor");
    for (int i = 0; i < (int)json_array_size(lines); i++)
        area_text(area, 1, i + 1, i ? STYLE_PLAIN : STYLE_STRONG, json_string_value(json_array_get(lines, (size_t)i)));
    if (!lines)
        area_paragraph(area_part(area, 1, 0, area.width - 2, area.height), 1, STYLE_PLAIN,
                       "There is no cursor. Click in the preview, press Enter for the middle of the picture, or hold "
                       "Ctrl and click in the picture's window.");
}

static void draw(struct page_context context, struct area area)
{
    struct cursor *cursor = context.state;
    const json_t *reading = context.model->reading;
    struct area top = area_take_top(&area, MAX(READING_ROWS, area.height / 2));
    preview_draw(context.preview, &top, top.width / 2, context.model);
    draw_reading(top, reading);
    g_autofree char *title =
        g_strconcat("Spectrum", *value_string(reading, "unit") ? " in " : "", value_string(reading, "unit"), NULL);
    area_heading(area_take_top(&area, 1), title);
    cursor->bars = spectrum_draw(area, reading);
}

static void move_along(struct page_context context, int axis, int by, int from)
{
    struct cursor *cursor = context.state;
    struct model *model = context.model;
    for (size_t i = 0; i < 3 && clock_now_s() - cursor->sent_s > 1; i++)
        cursor->sent[i] = value_element(model->reading, "voxel", i);
    int to = (from < 0 ? cursor->sent[axis] : from) + by;
    cursor->sent[axis] = CLAMP(to, 0, value_element(model->status, "shape", (size_t)axis) - 1);
    cursor->sent_s = clock_now_s();
    g_autofree char *voxel = g_strdup_printf("%d,%d,%d", cursor->sent[0], cursor->sent[1], cursor->sent[2]);
    MODEL_SEND(model, "set", "cursor", voxel);
}

static bool steer(struct page_context context, struct input input)
{
    const struct cursor *cursor = context.state;
    const json_t *reading = context.model->reading;
    if (input.key == PRESS_LEFT || input.key == PRESS_RIGHT)
        move_along(context, 0, input.key == PRESS_LEFT ? -1 : 1, -1);
    else if (input.key == PRESS_DOWN || input.key == PRESS_UP)
        move_along(context, 1, input.key == PRESS_DOWN ? -1 : 1, -1);
    else if (input.key == ',' || input.key == '.')
        move_along(context, 2, (input.key == ',' ? -1 : 1) * spectrum_direction(reading), -1);
    else if (input.key <= MOUSE_DRAG && area_has_mouse(cursor->bars, input))
        move_along(context, 2, 0, spectrum_channel_at(cursor->bars, reading, input.x));
    else
        return false;
    return true;
}

static bool point_in_preview(struct page_context context, struct input input)
{
    double place[2];
    if (input.key != MOUSE_CLICK || !preview_place(context.preview, input, place))
        return false;
    MODEL_SEND(context.model, "point", number_format(place[0]).text, number_format(place[1]).text);
    return true;
}

static bool handle(struct page_context context, struct input input)
{
    struct cursor *cursor = context.state;
    if (json_is_object(context.model->reading) && steer(context, input))
        return true;
    cursor->sent_s = 0;
    if (input.key == PRESS_ENTER)
        MODEL_SEND(context.model, "point");
    else if (input.key == PRESS_DELETE)
        MODEL_SEND(context.model, "set", "cursor", "none");
    else
        return point_in_preview(context, input);
    return true;
}

static void hints(struct page_context context G_GNUC_UNUSED, struct hint *hints)
{
    PAGE_HINTS(hints, {"Enter", "point"}, {"← → ↓ ↑", "sky"}, {", .", "channel"}, {"Del", "hide"});
}

const struct page cursor_page = {
    .title = "Cursor",
    .hints = hints,
    .state_size = sizeof(struct cursor),
    .needs_renderer = true,
    .draw = draw,
    .handle = handle,
};

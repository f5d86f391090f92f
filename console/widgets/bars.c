#include "console/widgets/bars.h"

#include <math.h>

enum { MAX_FLASH_ROWS = 4, WIDE = 64 };

static char *health_text(const struct model *model, bool wide)
{
    const json_t *status = model->status;
    if (!model->connection)
        return g_strdup(" no renderer ");
    if (!status || model_is_stalled(model))
        return g_strdup(model_is_stalled(model) ? " not responding " : " connecting ");
    GString *text = g_string_new(" ");
    if (wide)
        g_string_append_printf(text, "%s %d×%d · ", value_string(status, "display"), value_element(status, "size", 0),
                               value_element(status, "size", 1));
    /* An idle renderer's rate is low by choice, and without the word would look like a fault. */
    double fps = value_number(status, "fps");
    if (value_flag(status, "idle"))
        g_string_append(text, "idle ");
    g_string_append_printf(text, "%.*f fps", fps < 10, fps);
    if (wide)
        g_string_append_printf(text, " · %.0f ms", value_number(status, "frame_ms"));
    return g_string_free(g_string_append_c(text, ' '), false);
}

void bars_draw_header(struct area row, const struct model *model)
{
    area_fill(row, STYLE_BAR, " ");
    g_autofree char *health = health_text(model, row.width >= WIDE);
    row = area_text_right(row, model->connection && !model_is_stalled(model) ? STYLE_BAR : STYLE_BADGE, health);

    const char *title = value_string(model->status, "title");
    const char *badge = value_flag(model->status, "model") ? " MODEL " : "";
    struct area room = area_part(row, 0, 0, row.width - area_measure(row, badge) - 1, 1);
    int x = area_text(room, 1, 0, STYLE_BAR, *title ? title : "Vitrine");
    x = area_text(row, x + 1, 0, STYLE_BADGE, badge) + 1;
    g_autofree char *shape =
        g_strdup_printf("%d×%d×%d", value_element(model->status, "shape", 0), value_element(model->status, "shape", 1),
                        value_element(model->status, "shape", 2));
    if (value_element(model->status, "shape", 0) && x + area_measure(row, shape) < row.width)
        area_text(row, x, 0, STYLE_BAR, shape);
}

struct area bars_draw_loading(struct area row, const struct model *model)
{
    const json_t *loading = json_object_get(model->status, "loading");
    if (!json_is_object(loading))
        return row;
    g_autofree char *percent = g_strdup_printf(" %3.0f%% ", 100 * value_number(loading, "progress"));
    row = area_text_right(row, STYLE_STRONG, percent);
    area_progress(area_take_right(&row, MIN(row.width / 6, 20)), value_number(loading, "progress"));
    g_autofree char *name = g_path_get_basename(value_string(loading, "source"));
    g_autofree char *label = g_strdup_printf(" Loading %s ", name);
    area_text_right(area_take_right(&row, MIN(area_measure(row, label), row.width / 2)), STYLE_WARNING, label);
    return row;
}

void bars_draw_flash(struct area row, struct area above, const struct model *model)
{
    if (!model->flash.text)
        return;
    struct area room = area_part(row, 1, 0, row.width - 2, 1);
    int needed = area_paragraph_height(room, model->flash.text);
    if (needed > 1) {
        struct area more = area_take_bottom(&above, MIN(needed, MAX_FLASH_ROWS) - 1);
        area_fill(more, STYLE_PLAIN, " ");
        area_heading(area_take_bottom(&above, 1), needed > MAX_FLASH_ROWS ? "There is more under Health" : "");
        room.y -= more.height;
        room.height += more.height;
    }
    area_paragraph(room, 0, page_message_style(model->flash.tone), model->flash.text);
}

static int hint_width(struct area row, const struct hint *hint)
{
    return area_measure(row, hint->keys) + area_measure(row, hint->action) + 3;
}

static void draw_hints_that_fit(struct area row, const struct hint *hints)
{
    int x = 0;
    for (const struct hint *hint = hints; hint && hint->keys && x + hint_width(row, hint) <= row.width + 1; hint++) {
        area_key(row, x + 1, 0, STYLE_PLAIN, hint->keys, hint->action);
        x += hint_width(row, hint);
    }
}

void bars_draw_hints(struct area row, const struct hint *hints, const struct hint *essential)
{
    int split = row.width;
    for (const struct hint *hint = essential; hint && hint->keys; hint++)
        split -= hint_width(row, hint);
    draw_hints_that_fit(area_part(row, 0, 0, split - 1, 1), hints);
    draw_hints_that_fit(area_part(row, MAX(split, 0), 0, row.width, 1), essential);
}

void bars_draw_absence(struct area area, const struct model *model)
{
    int width = MIN(area.width - 2, 60);
    area = area_part(area, (area.width - width) / 2, MAX(area.height / 2 - 4, 0), width, area.height);
    int y = area_paragraph(area, 0, STYLE_STRONG, "Waiting for the renderer") + 1;
    if (model->connection)
        return;
    y += area_paragraph(area, y, STYLE_WARNING, model->absence.message) + 1;
    area_paragraph(area, y, STYLE_PLAIN, "This console will connect as soon as one starts. Press q to leave.");
}

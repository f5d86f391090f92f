/* The histogram, the settings that have keys, and the renderer's notes on the picture.
 * A scene of volumes has no histogram, and gets a list of its own settings instead. */
#include "console/pages/setting_list.h"
#include "console/show.h"
#include "console/widgets/histogram.h"
#include "console/widgets/key_grid.h"
#include "console/widgets/parallax.h"
#include "console/widgets/ramp.h"

enum { MAX_NOTE_ROWS = 3, MIN_HISTOGRAM_ROWS = 6, WIDE = 110 };

struct look {
    struct thresholds thresholds;
    struct key_grid grid;
    struct list scene_list;
};

static const char *const SCENE_SETTINGS[] = {"exposure",   "compositing", "stars.magnitude",
                                             "stars.size", "volumes",     NULL};

static bool shows_scene(const struct model *model)
{
    return json_is_integer(json_object_get(model->status, "volumes"));
}

static void draw_scene(struct page_context context, struct area area)
{
    struct look *look = context.state;
    g_autofree char *title =
        g_strdup_printf("Scene (volumes: %.0f, stars: %.0f)", value_number(context.model->status, "volumes"),
                        value_number(context.model->status, "stars"));
    if (area.width >= WIDE)
        preview_draw(context.preview, &area, area.width / 3, context.model);
    area_heading(area_take_top(&area, 1), title);
    setting_list_draw(context, &look->scene_list, SCENE_SETTINGS, area);
}

static void draw_notes(struct area *area, const json_t *notes)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < json_array_size(notes); i++) {
        g_autofree char *note = value_text(json_array_get(notes, i));
        g_string_append_printf(text, "%s%s", i ? " · " : "", note);
    }
    struct area inside = area_part(*area, 1, 0, area->width - 2, area->height);
    int needed = area_paragraph_height(inside, text->str);
    int rows = MIN(needed, MIN(MAX_NOTE_ROWS, area->height / 8));
    if (rows == 0)
        return;
    area_paragraph(area_take_bottom(&inside, rows), 0, STYLE_WARNING, text->str);
    area_heading(area_take_bottom(area, rows + 1), rows < needed ? "Notes (in full under Health)" : "Notes");
}

static void draw_parallax(struct area *area, const struct model *model)
{
    enum style style;
    g_autofree char *text = parallax_text(model, &style);
    if (!text)
        return;
    struct area row = area_take_bottom(area, 1);
    area_text(row, area_text(row, 1, 0, STYLE_FAINT, "Parallax") + 2, 0, style, text);
}

static void draw(struct page_context context, struct area area)
{
    struct look *look = context.state;
    draw_notes(&area, json_object_get(context.model->status, "notes"));
    draw_parallax(&area, context.model);
    if (shows_scene(context.model)) {
        draw_scene(context, area);
        return;
    }
    int rows = key_grid_rows(context.model, area.width);
    struct area grid = area_take_bottom(&area, MIN(rows, area.height - 1 - MIN_HISTOGRAM_ROWS));
    struct area title = area_take_bottom(&area, grid.height > 0);
    area_heading(title, "Look");
    ramp_draw_legend(area_part(title, 8, 0, title.width, 1), context.model->ramp);
    key_grid_draw(&look->grid, grid, context.model);
    /* In a narrow terminal the preview costs the histogram detail, which is worth it where the picture is unseen. */
    if (area.width >= WIDE || show_state(context.model) ||
        g_str_equal(value_string(context.model->status, "display"), "headset"))
        preview_draw(context.preview, &area, area.width / 3, context.model);
    histogram_draw(area, context.model, &look->thresholds);
}

static bool handle(struct page_context context, struct input input)
{
    struct look *look = context.state;
    if (shows_scene(context.model))
        return setting_list_handle(context, &look->scene_list, SCENE_SETTINGS, input);
    if (input.key != PRESS_ENTER)
        return thresholds_handle(&look->thresholds, context.model, input) ||
               key_grid_handle(&look->grid, context.model, input);
    page_edit_setting(context, threshold_setting(look->thresholds.held));
    return true;
}

static void hints(struct page_context context, struct hint *hints)
{
    if (shows_scene(context.model))
        settings_page.hints(context, hints);
    else
        PAGE_HINTS(hints, {"← →", "threshold"}, {"↓ ↑", "lower/upper"}, {"u", "undo"}, {"Del", "none"},
                   {"Enter", "type it"});
}

const struct page look_page = {
    .title = "Look",
    .hints = hints,
    .state_size = sizeof(struct look),
    .needs_renderer = true,
    .draw = draw,
    .handle = handle,
};

/* How the renderer is doing; then the notes on the picture and everything that has been said, newest first. */
#include "console/pages/page.h"
#include "console/show.h"
#include "console/widgets/list.h"
#include "console/widgets/parallax.h"

#include <math.h>

enum { LABEL_WIDTH = 11, GRAPH_ROWS = 2 };

/* Returns the row after the entry. */
static int draw_entry(struct area area, int y, const char *label, enum style style, const char *text)
{
    area_text(area, 1, y, STYLE_FAINT, label);
    int rows = area_paragraph(area_part(area, LABEL_WIDTH, 0, area.width, area.height), y, style, text);
    return y + MAX(rows, 1);
}

static int draw_frames(struct area area, int y, const json_t *status)
{
    double frame_ms = value_number(status, "frame_ms"), period_ms = value_number(status, "period_ms");
    bool idle = value_flag(status, "idle"), slow = !idle && frame_ms > 1.5 * period_ms;
    const char *verdict = slow ? "too slow" : idle ? "idle: nothing is moving" : "keeping up";
    g_autofree char *rate = g_strdup_printf("%.1f a second · %s · %s", value_number(status, "fps"), verdict,
                                            value_flag(status, "exact") ? "full quality" : "reduced quality");
    y = draw_entry(area, y, "Frames", slow ? STYLE_WARNING : STYLE_PLAIN, rate);
    g_autofree char *time = g_strdup_printf("%.1f ms to draw, of %.1f allowed · longest recent turn %.0f ms", frame_ms,
                                            period_ms, value_number(status, "worst_ms"));
    return draw_entry(area, y, "Time", STYLE_PLAIN, time);
}

/* Newest at the right. Half the height is the time allowed. */
static int draw_graph(struct area area, int y, const struct model *model)
{
    struct area plot = area_part(area, LABEL_WIDTH, 0, MIN(area.width - LABEL_WIDTH - 1, LOAD_SAMPLES), area.height);
    for (int x = 0; x < plot.width; x++) {
        double load = model->loads[LOAD_SAMPLES - plot.width + x];
        int eighths = (int)fmin(fmax(round(load * 4 * GRAPH_ROWS), 1), 8 * GRAPH_ROWS);
        for (int row = y + GRAPH_ROWS - 1; eighths > 0; row--, eighths -= 8)
            area_text(plot, x, row, load > 1.5 ? STYLE_WARNING : STYLE_DATA, area_bar_glyph(eighths));
    }
    return y + GRAPH_ROWS;
}

static int draw_venue(struct area area, int y, const struct model *model)
{
    const json_t *venue = json_object_get(model->status, "venue");
    if (json_is_object(venue))
        y = draw_entry(area, y, "Venue", STYLE_PLAIN, value_string(venue, "title"));
    if (*value_string(venue, "fault"))
        y = draw_entry(area, y, "Last edit", STYLE_ERROR, value_string(venue, "fault"));
    enum style style;
    g_autofree char *parallax = parallax_text(model, &style);
    return parallax ? draw_entry(area, y, "Parallax", style, parallax) : y;
}

static int draw_headset(struct area area, int y, const json_t *headset)
{
    const char *state = value_string(headset, "state"), *cause = value_string(headset, "cause");
    if (!*state || *cause)
        return *state ? draw_entry(area, y, "Headset", STYLE_PLAIN, cause) : y;
    const json_t *controllers = json_object_get(headset, "controllers");
    const char *left = json_string_value(json_array_get(controllers, 0)),
               *right = json_string_value(json_array_get(controllers, 1));
    g_autofree char *text =
        g_strdup_printf("%s · %s · %s · left controller: %s · right: %s", value_string(headset, "name"), state,
                        value_flag(headset, "worn") ? "worn" : "not worn", left ? left : "off", right ? right : "off");
    return draw_entry(area, y, "Headset", g_str_equal(state, "showing") ? STYLE_PLAIN : STYLE_WARNING, text);
}

static int draw_vitals(struct area area, int y, const struct model *model)
{
    const json_t *status = model->status;
    area_heading(area_row(area, y++), "Health");
    if (!status || model_is_stalled(model))
        y = draw_entry(area, y, "Renderer", STYLE_ERROR, model->connection ? "not responding" : model->absence.message);
    if (!status)
        return y;
    g_autofree char *display =
        g_strdup_printf("%s %d×%d · %s", value_string(status, "display"), value_element(status, "size", 0),
                        value_element(status, "size", 1), value_string(status, "renderer"));
    y = draw_venue(area, draw_entry(area, y, "Display", STYLE_PLAIN, display), model);
    y = draw_headset(area, y, json_object_get(status, "headset"));
    y = draw_graph(area, draw_frames(area, y, status), model);
    g_autofree char *memory = g_strdup_printf("%.0f MB", value_number(status, "memory_mb"));
    y = draw_entry(area, y, "Memory", STYLE_PLAIN, memory);
    const char *sound = value_string(show_state(model), "sound"), *fault = value_string(show_state(model), "fault");
    if (*sound)
        y = draw_entry(area, y, "Sound", g_str_equal(sound, "on") ? STYLE_PLAIN : STYLE_WARNING, sound);
    return *fault ? draw_entry(area, y, "Show file", STYLE_ERROR, fault) : y;
}

static int draw_all(struct area area, int y, const struct model *model)
{
    y = draw_vitals(area, y, model);
    area_heading(area_row(area, y++), "Notes and messages, newest first");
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
    list_place_text(list, area, draw_all(area_part(area, 0, 0, area.width - 1, 0), 0, context.model));
    draw_all(list->area, -list->top, context.model);
    context.model->unread = 0;
}

static bool handle(struct page_context context, struct input input)
{
    return list_scroll_text(context.state, input);
}

static void hints(struct page_context context G_GNUC_UNUSED, struct hint *hints)
{
    PAGE_HINTS(hints, {"↑ ↓", "scroll"}, {"n", "night colours"});
}

const struct page health_page = {
    .title = "Health",
    .hints = hints,
    .state_size = sizeof(struct list),
    .draw = draw,
    .handle = handle,
};

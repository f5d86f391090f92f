#include "console/widgets/go_bar.h"

#include "console/show.h"

#include <math.h>

enum { BUTTON_WIDTH = 24, SMALL_BUTTON_WIDTH = 12 };

/* It goes dark for as long as another press would count as the same one. */
static void draw_button(struct area button, const struct model *model, const struct repeat_guard *guard)
{
    static const char *const letters[GO_BAR_ROWS] = {"▄▀▀▀▀ ▄▀▀▀▄", "█  ▀█ █   █", "▀▄▄▄▀ ▀▄▄▄▀"};
    const char *key = keys_name_for(model->tables, "go");
    struct area middle = area_row(button, button.height / 2);
    if (!show_standby(model) || repeat_guard_blocks(guard, "go") || model_awaits(model, "go")) {
        area_fill(button, STYLE_FAINT, "░");
        area_text_centred(middle, STYLE_PLAIN, show_standby(model) ? " going " : " no more ");
        return;
    }
    area_fill(button, STYLE_GO, " ");
    area_button(button, input_key_named(key));
    bool large = button.height == GO_BAR_ROWS && button.terminal->utf8;
    for (int y = 0; large && y < GO_BAR_ROWS; y++)
        area_text(button, BUTTON_WIDTH - 13, y, STYLE_GO, letters[y]);
    g_autofree char *label = g_strconcat(key, large ? "" : "  GO", NULL);
    area_text_centred(area_part(middle, 0, 0, middle.width - (large ? 13 : 0), 1), STYLE_GO, label);
}

static void draw_outlook(struct area row, const struct model *model)
{
    double remaining = value_number(show_state(model), "cue_remaining");
    if (!show_standby(model))
        area_key(row, 0, 0, STYLE_PLAIN, "Home", "picks cue 1, to start again");
    else if (value_flag(show_cue(model, show_current(model)), "follows") && show_is_on_script(model))
        area_printf(row, 0, 0, STYLE_WARNING, "Starts by itself in %s", show_time_text(ceil(remaining)).text);
    else if (!show_flag(model, "preloaded"))
        area_text(row, 0, 0, STYLE_WARNING, "Its data is still loading; GO will wait for it");
    else
        area_text(row, 0, 0, STYLE_FAINT, "Waits for GO");
}

void go_bar_draw(struct area area, const struct model *model, const struct repeat_guard *guard)
{
    bool tall = area.height == GO_BAR_ROWS;
    int width = tall && area.width >= 2 * BUTTON_WIDTH ? BUTTON_WIDTH : SMALL_BUTTON_WIDTH;
    struct area button = area_part(area, 1, 0, width, width == BUTTON_WIDTH ? GO_BAR_ROWS : 1);
    draw_button(button, model, guard);
    struct area text = area_part(area, width + 3, 0, area.width, area.height);
    int standby = show_standby(model);
    g_autofree char *next = standby ? g_strdup_printf("Next: cue %d ", standby) : g_strdup("");
    int x = area_text(text, 0, 0, STYLE_KEY, next);
    area_text(text, tall ? 0 : x, tall, STYLE_STRONG,
              standby ? value_string(show_cue(model, standby), "title") : "This is the last cue.");
    draw_outlook(area_row(text, 2), model);
}

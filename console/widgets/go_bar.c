#include "console/widgets/go_bar.h"

#include "console/show.h"
#include "console/widgets/state_line.h"

#include <math.h>

enum { KEY_WIDTH = 11, LETTERS_WIDTH = 11, ROOMY_WIDTH = 72 };

/* It goes dark for as long as another press would count as the same one. Returns the x after it. */
static int draw_button(struct area area, const struct model *model, const struct repeat_guard *guard)
{
    static const char *const letters[GO_BAR_ROWS] = {"▄█▀▀▀ ▄█▀█▄", "██ ▀█ ██ ██", "▀█▄▄█ ▀█▄█▀"};
    const char *key = keys_name_for(model->tables, "go");
    bool ready = show_standby(model) && !repeat_guard_blocks(guard, "go") && !model_awaits(model, "go");
    bool large = area.height == GO_BAR_ROWS && area.width >= ROOMY_WIDTH && area.terminal->utf8;
    struct area cap = area_part(area, 1, 0, KEY_WIDTH, area.height);
    g_autofree char *label = g_strconcat(key, large ? "" : " GO", NULL);
    area_fill(cap, ready ? STYLE_GO : STYLE_FAINT, ready ? " " : "░");
    area_text_centred(area_row(cap, cap.height / 2), ready ? STYLE_GO : STYLE_PLAIN,
                      ready                 ? label
                      : show_standby(model) ? " going "
                                            : " no more ");
    for (int y = 0; large && y < GO_BAR_ROWS; y++)
        area_text(area, KEY_WIDTH + 2, y, ready ? STYLE_DATA : STYLE_FAINT, letters[y]);
    int end = 1 + KEY_WIDTH + (large ? 1 + LETTERS_WIDTH : 0);
    if (ready)
        area_button(area_part(area, 1, 0, end - 1, area.height), input_key_named(key));
    return end;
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
    bool beside = area.height == GO_BAR_ROWS && area.width >= ROOMY_WIDTH;
    if (!beside)
        state_line_draw(&area, model, false);
    struct area text = area_part(area, draw_button(area, model, guard) + 1, 0, area.width, area.height);
    if (beside)
        state_line_draw(&text, model, false);
    int standby = show_standby(model);
    g_autofree char *next = standby ? g_strdup_printf("Next: cue %d  ", standby) : g_strdup("");
    area_text(text, area_text(text, 1, 0, STYLE_KEY, next), 0, STYLE_STRONG,
              standby ? value_string(show_cue(model, standby), "title") : "This is the last cue.");
    draw_outlook(area_part(text, 1, 1, text.width, 1), model);
}

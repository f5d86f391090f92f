#include "console/widgets/cue_list.h"

#include "console/show.h"

#include <math.h>

static void draw_cue(struct area row, const struct model *model, int number, bool picked)
{
    const json_t *cue = show_cue(model, number);
    bool current = number == show_current(model), standby = number == show_standby(model);
    enum style style = picked                         ? STYLE_SELECTED
                       : current                      ? STYLE_STRONG
                       : number < show_current(model) ? STYLE_FAINT
                                                      : STYLE_PLAIN;
    area_fill(row, picked ? style : STYLE_PLAIN, " ");
    if (picked)
        area_text(row, 0, 0, style, "▸");
    if (current || standby)
        area_text(row, 1, 0, current ? STYLE_GO : picked ? style : STYLE_KEY, current ? " NOW  " : " NEXT ");
    g_autofree char *time = g_strdup_printf(" %s%s ", value_flag(cue, "follows") ? "auto " : "",
                                            show_time_text(round(value_number(cue, "duration"))).text);
    row = area_text_right(row, picked ? style : STYLE_FAINT, time);
    area_printf(row, 7, 0, style, "%3d %s", number, value_string(cue, "title"));
}

void cue_list_draw(struct cue_list *cues, struct area area, const struct model *model)
{
    struct list *list = &cues->list;
    int count = (int)json_array_size(json_object_get(model->show, "cues"));
    cues->picked = MIN(cues->picked, count);
    list->cursor = (cues->picked ? cues->picked : show_current(model)) - 1;
    if (!cues->picked)
        list->top = list->cursor - (area.height - 1) / 3;
    list_place(list, area, count);
    for (int y = 0; y < MIN(area.height, count - list->top); y++)
        draw_cue(area_row(list->area, y), model, list->top + y + 1, list->top + y + 1 == cues->picked);
}

bool cue_list_handle(struct cue_list *cues, struct model *model, struct input input)
{
    if (input.key == PRESS_ESCAPE || (input.key == PRESS_ENTER && !cues->picked)) {
        cues->picked = 0;
        return false;
    }
    enum list_action action = list_handle(&cues->list, input);
    if (action == LIST_CHOSEN && cues->picked) {
        g_autofree char *number = g_strdup_printf("%d", cues->picked);
        MODEL_SEND(model, "cue", number);
        cues->picked = 0;
    } else if (action != LIST_IGNORED) {
        cues->picked = cues->list.cursor + 1;
    }
    return action != LIST_IGNORED;
}

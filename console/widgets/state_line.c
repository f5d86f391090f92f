#include "console/widgets/state_line.h"

#include "console/keys.h"
#include "console/show.h"

#include <math.h>

struct state {
    bool holds;
    enum style style;
    const char *badge;
    const char *command, *advice; /* what the command's key does; with no command, a sentence */
};

static void draw_cue(struct area row, int x, const struct model *model)
{
    const char *key = keys_name_for(model->tables, "go");
    struct area button = area_take_right(&row, area_measure(row, key) + 5);
    area_key(button, 1, 0, STYLE_STRONG, key, "GO");
    area_printf(row, x, 0, STYLE_PLAIN, "Cue %d of %d: %s", show_current(model),
                value_integer(show_state(model), "cues"), value_string(show_cue(model, show_current(model)), "title"));
}

/* Every state that holds has its badge, and the first is followed by its advice. */
static void draw_states(struct area row, const struct state *states, size_t count, const struct model *model)
{
    int x = 1;
    for (const struct state *state = states; state < states + count; state++) {
        if (!state->holds)
            continue;
        bool first = x == 1;
        x = area_printf(row, x, 0, state->style, " %s ", state->badge) + 1;
        if (first && state->command)
            x = area_key(row, x, 0, STYLE_STRONG, keys_name_for(model->tables, state->command), state->advice) + 2;
        else if (first)
            x = area_text(row, x, 0, STYLE_PLAIN, state->advice) + 2;
    }
}

void state_line_draw(struct area *area, const struct model *model, bool with_cue)
{
    const json_t *show = show_state(model);
    const char *edit = value_string(show, "edit");
    const char *pattern = value_string(model->settings, "pattern");
    const char *venue_fault = value_string(json_object_get(model->status, "venue"), "fault");
    double dimmer = value_number(model->settings, "dimmer");
    bool panic = show_flag(model, "panic");
    g_autofree char *rejoin = g_strdup_printf("rejoins at cue %d", show_current(model));
    g_autofree char *dimmed = g_strdup_printf("DIMMED %.0f%%", floor(100 * dimmer + 1e-6));
    const struct state states[] = {
        {value_flag(model->status, "blackout"), STYLE_ALARM, "BLACKOUT", "blackout", "brings the picture back"},
        {panic, STYLE_ALARM, "SAFE PICTURE", "rejoin", rejoin},
        {*pattern && !g_str_equal(pattern, "off"), STYLE_ALARM, "TEST PATTERN", NULL, "set pattern off ends it."},
        {model_is_unattended(model), STYLE_SELECTED, "UNATTENDED", "unattended", "takes over"},
        {show_flag(model, "off_script") && !panic, STYLE_BADGE, "OFF SCRIPT", "rejoin", rejoin},
        {show_flag(model, "paused"), STYLE_BADGE, "PAUSED", "pause", "carries on"},
        {value_integer(show, "awaited") > 0, STYLE_BADGE, "LOADING", NULL, "The cue starts when its data is in."},
        {g_str_equal(value_string(model->settings, "hands.lock"), "on"), STYLE_BADGE, "LOCKED", "step hands.lock",
         "frees the controllers"},
        {dimmer < 1, STYLE_BADGE, dimmed, "step dimmer", "brightens the picture"},
        {g_str_equal(edit, "faulty"), STYLE_BADGE, "FAULTY EDIT", NULL, "Ignored for now; Health says why."},
        {*venue_fault, STYLE_BADGE, "FAULTY VENUE", NULL, "Ignored for now; Health says why."},
        {g_str_equal(edit, "pending"), STYLE_SELECTED, "EDITED", NULL, "The next GO takes up the changes."},
    };
    bool unusual = false;
    for (size_t i = 0; i < G_N_ELEMENTS(states); i++)
        unusual |= states[i].holds;
    struct area row = area_take_bottom(area, unusual || show);
    if (unusual) {
        draw_states(row, states, G_N_ELEMENTS(states), model);
    } else if (show) {
        int x = area_text(row, 1, 0, STYLE_DATA, "● On script") + 3;
        if (with_cue)
            draw_cue(row, x, model);
        else if (g_str_equal(value_string(show, "sound"), "off"))
            area_text(row, x, 0, STYLE_WARNING, "No sound device: narration is silent");
    }
}

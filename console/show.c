#include "console/show.h"

#include "console/tables.h"

#include <math.h>

const json_t *show_state(const struct model *model)
{
    const json_t *state = json_object_get(model->status, "show");
    return json_is_object(state) ? state : NULL;
}

bool show_flag(const struct model *model, const char *key)
{
    return value_flag(show_state(model), key);
}

bool show_is_on_script(const struct model *model)
{
    return show_state(model) && !show_flag(model, "off_script") && !show_flag(model, "panic");
}

int show_current(const struct model *model)
{
    return value_integer(model->status, "cue");
}

int show_standby(const struct model *model)
{
    return value_integer(show_state(model), "standby");
}

const json_t *show_cue(const struct model *model, int number)
{
    return number > 0 ? json_array_get(json_object_get(model->show, "cues"), (size_t)number - 1) : NULL;
}

/* Only the renderer can tell what an unlisted .cfg file holds, and a needless question is the smaller harm. */
static bool may_be_show(const struct model *model, const char *source)
{
    const json_t *listed = rows_find(model->datasets, "source", source);
    if (listed)
        return g_str_equal(value_string(listed, "kind"), "show");
    g_autofree char *lower = g_ascii_strdown(source, -1);
    return rows_find(model->shows, "source", source) || g_str_has_suffix(lower, ".cfg");
}

bool show_is_ended_by(const struct model *model, char *const *words)
{
    return show_state(model) && (g_str_equal(words[0], "end") ||
                                 (g_str_equal(words[0], "open") && words[1] && may_be_show(model, words[1])));
}

struct number_text show_time_text(double seconds)
{
    int whole = (int)fmin(fmax(seconds, 0), 1e9);
    struct number_text time;
    if (whole < 3600)
        g_snprintf(time.text, sizeof time.text, "%d:%02d", whole / 60, whole % 60);
    else
        g_snprintf(time.text, sizeof time.text, "%d:%02d:%02d", whole / 3600, whole / 60 % 60, whole % 60);
    return time;
}

/* set, get, step and reset. */
#include "base/text.h"
#include "control/command.h"
#include "control/player/player.h"
#include "control/tasks/tasks.h"

enum { LONGEST_TRANSITION_S = 86400, MOST_STEPS = 1000 };

static bool read_duration(const struct call *call, double *duration_s, struct error *err)
{
    *duration_s = 0;
    if (call->count == 2)
        return true;
    if (call->count != 4 || strcmp(call->arguments[2], "over") != 0)
        return error_set(err, "usage: set NAME VALUE [over SECONDS]; put a value that has spaces in double quotes");
    return (number_parse(call->arguments[3], duration_s, NULL) && *duration_s >= 0 &&
            *duration_s <= LONGEST_TRANSITION_S) ||
           error_set(err, "over takes from 0 to %d seconds, not '%.200s'", LONGEST_TRANSITION_S, call->arguments[3]);
}

static bool can_show(const struct stage *stage, const struct setting *setting, const struct scene *target,
                     struct error *err)
{
    const struct display *display = stage->presenter->display;
    if (setting->offset != offsetof(struct scene, stereo))
        return true;
    if (target->stereo == STEREO_VENUE && !display_venue(display))
        return error_set(err, "there is no venue: start the renderer with --venue");
    return display_is_quad(display) || !channels_need_quad_buffer(display_venue(display), target) ||
           error_set(err, "quad-buffer stereo has to be chosen at the start, in a window whose driver offers it");
}

static bool change(struct call *call, const struct setting *setting, const struct scene *target, double duration_s,
                   struct error *err)
{
    if (setting->flags & SETTING_LOADS_DATA)
        return call->is_deferred = tasks_set(call->stage, call->ticket, setting, target, err);
    if (!can_show(call->stage, setting, target, err))
        return false;
    stage_set(call->stage, setting, target, duration_s);
    call->value = setting_json(setting, target);
    return true;
}

bool command_set(struct call *call, struct error *err)
{
    const struct setting *setting = setting_find(call->arguments[0], err);
    struct scene target = call->stage->scene;
    double duration_s;
    return setting && read_duration(call, &duration_s, err) &&
           setting_parse(setting, call->arguments[1], &target, err) && change(call, setting, &target, duration_s, err);
}

bool command_get(struct call *call, struct error *err)
{
    const struct setting *setting = setting_find(call->arguments[0], err);
    if (setting)
        call->value = setting_json(setting, &call->stage->scene);
    return setting != NULL;
}

/* Where a level stands now: `none` is the end of the data's range that it leaves open. */
static double level_now(const struct look *look, const struct level *level, const struct distribution *distribution,
                        const struct tone *tone)
{
    if (level == &look->white)
        return level->kind >= LEVEL_DATA ? level_value(*level, distribution) : fmin(tone->white, distribution->max);
    if (level == &look->threshold_max)
        return fmin(tone_upper_threshold(*level, distribution), distribution->max);
    return fmax(tone_lower_threshold(*level, distribution), distribution->min);
}

static void step_level(struct scene *scene, struct level *level, int steps, const struct subject *subject)
{
    const struct look *look = &scene->look;
    bool is_second = level == &look->ratio_threshold && subject->distributions.second;
    const struct distribution *distribution =
        is_second ? subject->distributions.second : subject->distributions.smoothed;
    struct level next = level_step(level_now(look, level, distribution, &subject->tone), steps, distribution);
    double value = level_value(next, distribution);
    bool is_upper = level == &look->threshold_max || level == &look->white;
    *level =
        (is_upper ? value >= distribution->max : value <= distribution->min) ? (struct level){LEVEL_NONE, 0} : next;
}

static void step_number(const struct setting *setting, struct scene *scene, int steps, const struct tone *tone)
{
    double *number = setting_member(setting, scene);
    if (isnan(*number))
        *number = number == &scene->look.opacity     ? tone->opacity
                  : number == &scene->look.ratio_max ? tone->white
                                                     : setting->min;
    bool by_ratio = setting->flags & SETTING_STEPS_BY_RATIO;
    double next = by_ratio ? (*number == 0 ? 1e-3 : *number) * pow(setting->step, steps)
                           : (round(*number / setting->step) + steps) * setting->step;
    char rounded[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(rounded, sizeof rounded, by_ratio ? "%.3g" : "%.12g", CLAMP(next, setting->min, setting->max));
    *number = g_ascii_strtod(rounded, NULL);
}

bool command_step(struct call *call, struct error *err)
{
    const struct setting *setting = setting_find(call->arguments[0], err);
    const struct subject *subject = call->stage->presenter->shown.subject;
    gint64 steps = 1;
    if (!setting)
        return false;
    if (call->count > 1 && !g_ascii_string_to_signed(call->arguments[1], 10, -MOST_STEPS, MOST_STEPS, &steps, NULL))
        return error_set(err, "a count is a whole number from -%d to %d, not '%.200s'", MOST_STEPS, MOST_STEPS,
                         call->arguments[1]);
    struct scene target = call->stage->scene;
    void *member = setting_member(setting, &target);
    if (setting->type == SETTING_CHOICE) {
        int count = (int)g_strv_length((char **)setting->choices);
        *(int *)member = (int)(((*(int *)member + steps) % count + count) % count);
        while (!can_show(call->stage, setting, &target, err))
            *(int *)member = (*(int *)member + count + (steps < 0 ? -1 : 1)) % count;
    } else if (setting->type != SETTING_LEVEL && setting->type != SETTING_NUMBER) {
        return error_set(err, "%s has no steps; use set", setting->name);
    } else if (!subject) {
        return error_set(err, "the first dataset is still loading");
    } else if (subject->atlas && (setting->type == SETTING_LEVEL || member == &target.look.opacity)) {
        return error_set(err, "%s applies to a cube, and this is a scene of volumes; try exposure", setting->name);
    } else if (setting->type == SETTING_LEVEL) {
        step_level(&target, member, (int)steps, subject);
    } else {
        step_number(setting, &target, (int)steps, &subject->tone);
    }
    return change(call, setting, &target, 0, err);
}

static bool is_in_group(const struct setting *setting, const char *group)
{
    if (!group)
        return !(setting->flags & SETTING_OF_SITE);
    return setting_is_in_group(setting, group);
}

bool command_reset(struct call *call, struct error *err)
{
    struct stage *stage = call->stage;
    const char *group = call->arguments[0];
    struct scene fresh = stage_fresh_scene(stage);
    /* A camera that is reset by itself keeps a crop in focus before it. */
    if (group && g_str_has_prefix(group, "camera") && stage->content && stage->scene.look.focus == TOGGLE_ON) {
        fresh.look = stage->scene.look;
        stage_aim_at_crop(stage, &fresh);
    }
    bool found = false;
    for (const struct setting *setting = settings; setting->name; setting++) {
        if (is_in_group(setting, group) && !(setting->flags & SETTING_LOADS_DATA) && setting->type != SETTING_SOURCE) {
            stage_set(stage, setting, &fresh, 0);
            found = true;
        }
    }
    const struct setting *named = found ? NULL : setting_find(group, err);
    return found || (named && change(call, named, &fresh, 0, err));
}

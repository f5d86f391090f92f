#include "console/widgets/thresholds.h"

#include "base/clock.h"

#include <math.h>

static const double aim_lasts_s = 0.5;

const char *threshold_setting(enum handle handle)
{
    return handle == HANDLE_LOWER ? "threshold.min" : "threshold.max";
}

double threshold_level(const struct model *model, enum handle handle)
{
    return value_number(json_object_get(model->status, "levels"), handle == HANDLE_LOWER ? "min" : "max");
}

static int resting_column(const struct scale *scale, enum handle handle)
{
    return handle == HANDLE_LOWER ? -1 : scale->columns;
}

int threshold_column(const struct model *model, const struct scale *scale, enum handle handle)
{
    double level = threshold_level(model, handle);
    return isnan(level) ? resting_column(scale, handle) : scale_column(scale, level);
}

static int held_column(const struct thresholds *thresholds, const struct model *model, const struct scale *scale)
{
    bool aiming = thresholds->aimed_s > 0 && (clock_now_s() - thresholds->aimed_s < aim_lasts_s || model->asked.length);
    return aiming ? thresholds->aimed_column : threshold_column(model, scale, thresholds->held);
}

/* A threshold in data units stays in them. Any other becomes sigma, which carries over to smoothing and other cubes. */
static char *level_text(const struct model *model, const struct scale *scale, enum handle handle, int column)
{
    if (column == resting_column(scale, handle))
        return g_strdup("none");
    g_autofree char *current = model_setting(model, threshold_setting(handle));
    bool in_sigma = !isnan(scale->sigma) && !number_parse(current, &(double){0}, NULL);
    return g_strconcat(number_format(scale_round_number(scale, column, in_sigma)).text, in_sigma ? "sigma" : "", NULL);
}

static void move_to(struct thresholds *thresholds, struct model *model, const struct scale *scale, int column)
{
    enum handle held = thresholds->held;
    if (held == HANDLE_LOWER) {
        int limit = threshold_column(model, scale, HANDLE_UPPER) - 1;
        column = CLAMP(column, -1, limit);
    } else {
        int limit = threshold_column(model, scale, HANDLE_LOWER) + 1;
        column = CLAMP(column, limit, scale->columns);
    }
    if (column == held_column(thresholds, model, scale))
        return;
    thresholds->aimed_column = column;
    thresholds->aimed_s = clock_now_s();
    g_autofree char *level = level_text(model, scale, held, column);
    MODEL_SEND(model, "set", threshold_setting(held), level);
}

static void hold(struct thresholds *thresholds, enum handle handle)
{
    thresholds->held = handle;
    thresholds->aimed_s = 0;
}

/* An upper threshold of none is taken only from near its end: a click in the tail nearly always means the lower. */
static enum handle nearest_handle(const struct model *model, const struct scale *scale, int column)
{
    int lower = threshold_column(model, scale, HANDLE_LOWER), upper = threshold_column(model, scale, HANDLE_UPPER);
    if (upper == scale->columns && upper - column > 3)
        return HANDLE_LOWER;
    return 2 * column > lower + upper ? HANDLE_UPPER : HANDLE_LOWER;
}

static bool handle_mouse(struct thresholds *thresholds, struct model *model, const struct scale *scale,
                         struct input input)
{
    int column = input.x - thresholds->plot.x;
    struct area reach = thresholds->plot;
    reach.x--;
    reach.width += 2;
    bool inside = area_has_mouse(reach, input);
    if (input.key == MOUSE_CLICK && inside)
        hold(thresholds, nearest_handle(model, scale, column));
    if (input.key == MOUSE_CLICK)
        thresholds->dragging = inside;
    bool wheel = input.key == MOUSE_WHEEL_UP || input.key == MOUSE_WHEEL_DOWN;
    if (!(wheel ? inside : thresholds->dragging))
        return false;
    if (wheel)
        column = held_column(thresholds, model, scale) + (input.key == MOUSE_WHEEL_UP ? 1 : -1);
    move_to(thresholds, model, scale, column);
    return true;
}

bool thresholds_handle(struct thresholds *thresholds, struct model *model, struct input input)
{
    if (input.key == PRESS_UP || input.key == PRESS_DOWN) {
        hold(thresholds, input.key == PRESS_UP ? HANDLE_UPPER : HANDLE_LOWER);
        return true;
    }
    struct scale scale;
    if (!scale_init(&scale, model->histogram, thresholds->plot.width))
        return false;
    if (input.key == PRESS_LEFT || input.key == PRESS_RIGHT) {
        move_to(thresholds, model, &scale, held_column(thresholds, model, &scale) + (input.key == PRESS_LEFT ? -1 : 1));
    } else if (input.key == PRESS_DELETE || input.key == PRESS_BACKSPACE) {
        move_to(thresholds, model, &scale, resting_column(&scale, thresholds->held));
    } else if (input.key >= MOUSE_CLICK) {
        return handle_mouse(thresholds, model, &scale, input);
    } else {
        /* Any other key may move the threshold by another route. */
        if (input.key != PRESS_OTHER)
            thresholds->aimed_s = 0;
        return false;
    }
    return true;
}

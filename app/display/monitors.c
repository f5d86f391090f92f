#include "display/monitors.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

/* The outputs that share a monitor. */
struct group {
    GLFWmonitor *monitor;   /* NULL stands for all of them */
    struct rectangle shown; /* of the venue's whole picture */
    struct rectangle desk;  /* of the desktop, with rows counted upward */
};

struct plan {
    const struct venue *venue;
    struct group groups[VENUE_MOST_OUTPUTS];
    int group_count;
    int group_of[VENUE_MOST_OUTPUTS];
    struct rectangle desk; /* around all the groups */
};

struct monitors {
    struct plan plan;
    struct window *windows[VENUE_MOST_OUTPUTS];
    int window_count, plugged_count;
};

bool monitors_are_named(const struct venue *venue)
{
    return venue && (venue->spans || venue->outputs[0].monitor);
}

struct monitors *monitors_create(struct window *first)
{
    struct monitors *monitors = g_new0(struct monitors, 1);
    monitors->windows[monitors->window_count++] = first;
    monitors_have_changed(monitors);
    return monitors;
}

static void keep_windows(struct monitors *monitors, int count)
{
    while (monitors->window_count > count)
        window_close(monitors->windows[--monitors->window_count]);
}

void monitors_destroy(struct monitors *monitors)
{
    if (monitors)
        keep_windows(monitors, 1);
    g_free(monitors);
}

bool monitors_have_changed(struct monitors *monitors)
{
    int before = monitors->plugged_count;
    glfwGetMonitors(&monitors->plugged_count);
    return monitors->plugged_count != before;
}

static struct rectangle desk_of(GLFWmonitor *monitor)
{
    int left = 0, top = 0;
    glfwGetMonitorPos(monitor, &left, &top);
    const GLFWvidmode *mode = glfwGetVideoMode(monitor);
    return mode ? (struct rectangle){left, -top - mode->height, left + mode->width, -top} : (struct rectangle){0};
}

char *monitors_describe(void)
{
    int count;
    GLFWmonitor **all = glfwGetMonitors(&count);
    GString *list = g_string_new(NULL);
    for (int i = 0; i < count; i++) {
        const GLFWvidmode *mode = glfwGetVideoMode(all[i]);
        struct rectangle desk = desk_of(all[i]);
        g_string_append_printf(list, "%s%s: %dx%d+%d+%d", i ? "; " : "", glfwGetMonitorName(all[i]),
                               rectangle_width(desk), rectangle_height(desk), desk.x, -desk.top);
        if (mode && mode->refreshRate > 0)
            g_string_append_printf(list, " at %d Hz", mode->refreshRate);
    }
    return g_string_free(list, false);
}

/* With no name, the group has the whole desktop. */
static bool find_monitor(const char *name, struct group *group, struct error *err)
{
    int count;
    GLFWmonitor **all = glfwGetMonitors(&count);
    g_autoptr(GString) names = g_string_new(NULL);
    for (int i = 0; i < count; i++) {
        g_string_append_printf(names, "%s%s", i ? ", " : "", glfwGetMonitorName(all[i]));
        if (!name || g_ascii_strcasecmp(name, glfwGetMonitorName(all[i])) == 0) {
            group->desk = rectangle_join(group->desk, desk_of(all[i]));
            group->monitor = name ? all[i] : NULL;
        }
    }
    return rectangle_pixels(group->desk) > 0 || error_set(err, "there is no monitor %.100s; this desktop has %s",
                                                          name ? name : "to span", count ? names->str : "none");
}

static bool make_plan(const struct venue *venue, struct plan *plan, struct error *err)
{
    *plan = (struct plan){.venue = venue};
    for (int i = 0; i < venue->output_count; i++) {
        struct group found = {0};
        if (!find_monitor(venue->outputs[i].monitor, &found, err))
            return error_prefix(err, "%s:%d", venue->source, venue->outputs[i].line);
        int index = 0;
        while (index < plan->group_count && plan->groups[index].monitor != found.monitor)
            index++;
        found.shown = rectangle_join(plan->groups[index].shown, venue->outputs[i].place);
        plan->groups[index] = found;
        plan->group_count = MAX(plan->group_count, index + 1);
        plan->group_of[i] = index;
        plan->desk = rectangle_join(plan->desk, found.desk);
    }
    return true;
}

bool monitors_arrange(struct monitors *monitors, const struct venue *venue, struct error *err)
{
    struct plan plan;
    if (!make_plan(venue, &plan, err))
        return false;
    int count = venue->spans ? 1 : plan.group_count, earlier = monitors->window_count;
    while (monitors->window_count < count) {
        struct window *window = window_open_beside(monitors->windows[0], err);
        if (!window) {
            keep_windows(monitors, earlier);
            return false;
        }
        monitors->windows[monitors->window_count++] = window;
    }
    keep_windows(monitors, count);
    monitors->plan = plan;
    if (venue->spans)
        window_cover(monitors->windows[0], plan.desk.x, -plan.desk.top, rectangle_width(plan.desk),
                     rectangle_height(plan.desk));
    for (int i = 0; i < count && !venue->spans; i++)
        window_fill_monitor(monitors->windows[i], plan.groups[i].monitor);
    return true;
}

bool monitors_begin_frame(struct monitors *monitors, struct target *targets)
{
    const struct plan *plan = &monitors->plan;
    struct target wholes[VENUE_MOST_OUTPUTS] = {0};
    for (int i = 0; i < monitors->window_count; i++) {
        wholes[i] = window_target(monitors->windows[i]);
        if (!wholes[i].width)
            return false;
        target_clear(&wholes[i]);
    }
    for (int i = 0; i < plan->venue->output_count; i++) {
        const struct group *group = &plan->groups[plan->group_of[i]];
        const struct target *whole = &wholes[plan->venue->spans ? 0 : plan->group_of[i]];
        struct rectangle area = {0, 0, whole->width, whole->height};
        if (plan->venue->spans)
            area = rectangle_stretched(group->desk, plan->desk, area);
        targets[i] = target_part(whole, rectangle_stretched(plan->venue->outputs[i].place, group->shown, area));
    }
    return true;
}

void monitors_swap_others(struct monitors *monitors)
{
    for (int i = 1; i < monitors->window_count; i++)
        window_swap(monitors->windows[i], false);
}

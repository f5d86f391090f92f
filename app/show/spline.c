#include "show/spline.h"

/* One number of one setting, along the path. */
struct track {
    const struct waypoint *points;
    int count;
    size_t offset; /* in struct scene */
    bool is_logarithmic;
};

static double *number_in(const struct scene *scene, size_t offset)
{
    return (double *)((char *)scene + offset);
}

static double value_at(const struct track *track, int point)
{
    double value = *number_in(&track->points[point].scene, track->offset);
    return track->is_logarithmic ? log(value) : value;
}

static double secant_after(const struct track *track, int point)
{
    return (value_at(track, point + 1) - value_at(track, point)) /
           (track->points[point + 1].at_s - track->points[point].at_s);
}

/* The harmonic mean of the secants on either side keeps the curve monotone. */
static double slope_at(const struct track *track, int point)
{
    if (point == 0 || point == track->count - 1)
        return 0;
    double before = secant_after(track, point - 1), after = secant_after(track, point);
    return before * after > 0 ? 2 / (1 / before + 1 / after) : 0;
}

static double interpolate(const struct track *track, int point, double time_s)
{
    double length_s = track->points[point + 1].at_s - track->points[point].at_s;
    double t = (time_s - track->points[point].at_s) / length_s;
    double value = value_at(track, point) +
                   length_s * t *
                       (secant_after(track, point) * t * (3 - 2 * t) + slope_at(track, point) * (1 - t) * (1 - t) -
                        slope_at(track, point + 1) * t * (1 - t));
    return track->is_logarithmic ? exp(value) : value;
}

static bool is_always_positive(const struct track *track)
{
    for (int point = 0; point < track->count; point++)
        if (!(value_at(track, point) > 0))
            return false;
    return true;
}

static void follow_setting(const struct setting *setting, struct track track, int point, double time_s,
                           struct scene *scene)
{
    track.offset = setting->offset + (setting->type == SETTING_LEVEL ? offsetof(struct level, amount) : 0);
    track.is_logarithmic = setting->flags & SETTING_STEPS_BY_RATIO && is_always_positive(&track);
    for (int i = 0; i < setting_number_count(setting); i++) {
        double value = interpolate(&track, point, time_s);
        *number_in(scene, track.offset) = setting->flags & SETTING_WHOLE_RANGE ? round(value) : value;
        track.offset += sizeof(double);
    }
    /* The two ends have slopes of their own, so between waypoints the first can overtake the last. */
    double *ends = number_in(scene, setting->offset);
    if (setting->flags & SETTING_WHOLE_RANGE)
        ends[1] = fmax(ends[0], ends[1]);
}

struct scene spline_scene(const struct waypoint *points, int count, double time_s)
{
    int point = 0;
    while (point + 1 < count && points[point + 1].at_s <= time_s)
        point++;
    struct scene scene = points[point].scene;
    if (point + 1 == count || time_s == points[point].at_s)
        return scene;
    for (const struct setting *setting = settings; setting->name; setting++)
        if (!setting_equal(setting, &points[point].scene, &points[point + 1].scene))
            follow_setting(setting, (struct track){.points = points, .count = count}, point, time_s, &scene);
    return scene;
}

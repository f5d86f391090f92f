#include "control/input/bounds.h"

/* The thresholds must leave this share of the voxels. */
static const double LEAST_SHARE = 1e-3;

static const double NEAREST = 0.4, FARTHEST = 5;
/* How far hands may take the target from its place. */
static const double REACH_M = 2.5;

static void keep_between(double *value, double before, double low, double high)
{
    if (!isnan(*value))
        *value = CLAMP(*value, fmin(low, before), fmax(high, before));
}

static void keep_camera(struct camera *camera, const struct camera *before, double depth)
{
    for (int axis = 0; axis < 3; axis++) {
        double half = axis == 2 ? depth / 2 : 0.5;
        keep_between(&camera->target[axis], before->target[axis], -half, half);
        keep_between(&camera->offset_m[axis], before->offset_m[axis], -REACH_M, REACH_M);
    }
    keep_between(&camera->distance, before->distance, NEAREST, FARTHEST * fmax(1, depth));
    keep_between(&camera->elevation_deg, before->elevation_deg, -85, 85);
    keep_between(&camera->roll_deg, before->roll_deg, -45, 45);
    keep_between(&camera->fov_deg, before->fov_deg, 15, 90);
}

static double share_shown(const struct look *look, const struct distribution *distribution)
{
    double min = tone_lower_threshold(look->threshold_min, distribution);
    double max = tone_upper_threshold(look->threshold_max, distribution);
    uint64_t first = min <= distribution->min ? 0 : distribution_count_below(distribution, min);
    uint64_t last = max >= distribution->max ? distribution->count : distribution_count_below(distribution, max);
    return last > first ? (double)(last - first) / (double)distribution->count : 0;
}

void bounds_keep(struct scene *scene, const struct scene *before, const struct subject *subject)
{
    struct look *look = &scene->look;
    keep_between(&look->depth, before->look.depth, 0.1, 3);
    keep_camera(&scene->camera, &before->camera, look->depth);
    keep_between(&look->scenery.exposure_stops, before->look.scenery.exposure_stops, -3, 3);
    if (!subject || subject->atlas)
        return;
    keep_between(&look->opacity, subject->tone.opacity, 0.05, 10);
    const struct distribution *distribution = subject->distributions.smoothed;
    if (share_shown(look, distribution) < fmin(LEAST_SHARE, share_shown(&before->look, distribution))) {
        look->threshold_min = before->look.threshold_min;
        look->threshold_max = before->look.threshold_max;
    }
}

void bounds_keep_held(struct scene *scene, const struct scene *before, const struct subject *subject)
{
    struct camera held = scene->camera;
    bounds_keep(scene, before, subject);
    scene->camera.elevation_deg = held.elevation_deg;
    scene->camera.roll_deg = held.roll_deg;
}

void bounds_of_distance(const struct scene *scene, double *nearest, double *farthest)
{
    *nearest = NEAREST;
    *farthest = FARTHEST * fmax(1, scene->look.depth);
}

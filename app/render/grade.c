#include "render/grade.h"

#include "scene/look.h"

/* In the order of what each gains for the error that it adds (docs/performance.md). */
static const struct {
    double resolution, step, nearest;
} rungs[GRADE_RUNGS] = {
    {1, 1, 0},    {1, 1.4, 0},    {1, 2, 0},      {0.85, 2, 0},   {0.71, 2, 0},   {0.6, 2, 0},    {0.5, 2, 0},
    {0.42, 2, 0}, {0.35, 2, 0.5}, {0.35, 3, 0.5}, {0.28, 3, 0.5}, {0.22, 3, 0.5}, {0.17, 3, 0.5}, {0.125, 3, 0.5},
};

static const double HEADSET_FOVEA = 0.7;

static double pinned_or(double pinned, double chosen)
{
    return isnan(pinned) ? chosen : pinned;
}

/* Noise that is not interpolated is stronger, and would brighten the picture, unless it has been smoothed. */
bool grade_allows_nearest(const struct look *look)
{
    return look_gaussian_taps(look, (int[3]){0});
}

struct grade grade_exact(const struct scene *scene)
{
    double step = look_box_samples(&scene->look) == 1 ? fmin(1, scene->pinned.step) : 1;
    return (struct grade){.resolution = 1, .step = step, .fovea = 1};
}

struct grade grade_of_rung(int rung, const struct scene *scene, bool is_in_headset)
{
    struct grade grade = grade_exact(scene);
    grade.is_overview = true;
    if (scene->quality == QUALITY_EXACT)
        return grade;
    /* Lenses blur the edges anyway, so a headset gives those up first. */
    grade.fovea = pinned_or(scene->pinned.fovea, is_in_headset && rung > 0 ? HEADSET_FOVEA : 1);
    if (is_in_headset && rung > 0)
        rung--;
    grade.resolution = pinned_or(scene->pinned.resolution, rungs[rung].resolution);
    /* Both would change how much noise a box mean removes, and so what passes the threshold. */
    if (look_box_samples(&scene->look) == 1) {
        grade.step = pinned_or(scene->pinned.step, rungs[rung].step);

        grade.nearest = pinned_or(scene->pinned.nearest, grade_allows_nearest(&scene->look) ? rungs[rung].nearest : 0);
    }
    return grade;
}

#include "scene/transitions.h"

#include <string.h>

static bool is_flown(const struct setting *setting)
{
    return setting->offset == offsetof(struct scene, camera.target) ||
           setting->offset == offsetof(struct scene, camera.distance);
}

void transitions_stop(struct transitions *transitions, const struct setting *setting)
{
    transitions->is_flying &= !is_flown(setting);
    transitions->glides[setting - settings].duration_s = 0;
}

void transitions_stop_show(struct transitions *transitions)
{
    for (const struct setting *setting = settings; setting->name; setting++)
        if (!(setting->flags & SETTING_OF_SITE))
            transitions_stop(transitions, setting);
    transitions->dissolve.duration_s = 0;
}

void transitions_dissolve(struct transitions *transitions, const struct scene *scene, struct span span)
{
    transitions->dissolve = span;
    transitions->dissolve_mix = scene->previous_mix;
}

void transitions_start(struct transitions *transitions, struct scene *scene, const struct setting *setting,
                       const struct scene *target, struct span span)
{
    transitions_stop(transitions, setting);
    if (span.duration_s > 0 && setting_blend(setting, scene, target, 0, &transitions->from)) {
        setting_copy(setting, scene, &transitions->from);
        setting_copy(setting, target, &transitions->to);
        transitions->glides[setting - settings] = span;
        return;
    }
    if (span.duration_s > 0 && setting_is_of_look(setting) && !setting_equal(setting, scene, target)) {
        /* Changes that are asked for together dissolve as one. */
        if (scene->previous_mix < 0.5)
            scene->previous = scene->look;
        scene->previous_mix = 1;
        transitions_dissolve(transitions, scene, span);
    }
    setting_copy(setting, target, scene);
}

void transitions_fly(struct transitions *transitions, struct scene *scene, const struct scene *goal, struct span span)
{
    for (const struct setting *setting = settings; setting->name; setting++)
        if (is_flown(setting))
            transitions_start(transitions, scene, setting, goal, span);
    transitions->is_flying = span.duration_s > 0;
}

void transitions_land(const struct transitions *transitions, struct camera *camera)
{
    if (!transitions->is_flying)
        return;
    memcpy(camera->target, transitions->to.camera.target, sizeof camera->target);
    camera->distance = transitions->to.camera.distance;
}

/* The target keeps pace with the distance, which glides by ratios. */
static void steer_flight(const struct transitions *transitions, struct camera *camera)
{
    const struct camera *from = &transitions->from.camera, *to = &transitions->to.camera;
    if (fabs(to->distance - from->distance) < 1e-3 * to->distance)
        return;
    double share = (camera->distance - from->distance) / (to->distance - from->distance);
    for (int axis = 0; axis < 3; axis++)
        camera->target[axis] = from->target[axis] + share * (to->target[axis] - from->target[axis]);
}

double span_eased(struct span span, double now_s)
{
    return smoothstep((now_s - span.start_s) / span.duration_s);
}

void transitions_advance(struct transitions *transitions, struct scene *scene, double now_s)
{
    for (const struct setting *setting = settings; setting->name; setting++) {
        struct span glide = transitions->glides[setting - settings];
        if (glide.duration_s == 0)
            continue;
        double fraction = span_eased(glide, now_s);
        if (fraction < 1) {
            setting_blend(setting, &transitions->from, &transitions->to, fraction, scene);
        } else {
            setting_copy(setting, &transitions->to, scene);
            transitions_stop(transitions, setting);
        }
    }
    if (transitions->is_flying)
        steer_flight(transitions, &scene->camera);
    if (scene->previous_mix > 0 && transitions->dissolve.duration_s > 0)
        scene->previous_mix = transitions->dissolve_mix * (1 - span_eased(transitions->dissolve, now_s));
}

/* Settings on their way to new values. Numbers glide; other parts of the look dissolve. */
#pragma once

#include "scene/setting.h"

struct span {
    double start_s, duration_s; /* the duration is 0 where nothing is under way */
};

/* How far through it is, from 0 to 1. It starts and ends at rest. */
double span_eased(struct span span, double now_s);

/* Start with zeroes. */
struct transitions {
    struct scene from, to;
    struct span glides[SETTINGS_MAX];
    bool is_flying; /* the camera's target and distance glide as one */
    struct span dissolve;
    double dissolve_mix; /* at its start */
};

/* Takes the setting toward its value in `target`, in place of wherever it was going. No duration means at once. */
void transitions_start(struct transitions *transitions, struct scene *scene, const struct setting *setting,
                       const struct scene *target, struct span span);
/* Takes the camera's target and distance to those of `goal`, as a zoom about one point, so that a target which starts
 * in view stays in view. */
void transitions_fly(struct transitions *transitions, struct scene *scene, const struct scene *goal, struct span span);
/* Puts the camera where a flight, if there is one, will end. */
void transitions_land(const struct transitions *transitions, struct camera *camera);
void transitions_stop(struct transitions *transitions, const struct setting *setting);
/* Stops all that a show sets. */
void transitions_stop_show(struct transitions *transitions);
/* Takes the scene's previous look out of the picture, from whatever share it has. */
void transitions_dissolve(struct transitions *transitions, const struct scene *scene, struct span span);
void transitions_advance(struct transitions *transitions, struct scene *scene, double now_s);

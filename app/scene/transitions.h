/* Settings on their way to new values. Numbers glide; other parts of the look dissolve. */
#pragma once

#include "scene/setting.h"

struct span {
    double start_s, duration_s; /* the duration is 0 where nothing is under way */
};

/* Start with zeroes. */
struct transitions {
    struct scene from, to;
    struct span glides[SETTINGS_MAX];
    struct span dissolve;
};

/* Takes the setting toward its value in `target`, in place of wherever it was going. No duration means at once. */
void transitions_start(struct transitions *transitions, struct scene *scene, const struct setting *setting,
                       const struct scene *target, struct span span);
void transitions_stop(struct transitions *transitions, const struct setting *setting);
void transitions_advance(struct transitions *transitions, struct scene *scene, double now_s);

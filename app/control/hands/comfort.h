/* Keeps the wearer well while something other than their own hands moves the scene. A cube that is seen from outside
 * is an object, and moves as it is told. One that surrounds the wearer is their world: it never tilts or rolls in their
 * sight, the view narrows while it moves, and it fades through black to a new tilt or past a move that is too fast. */
#pragma once

#include "scene/placing.h"

/* Start with zeroes. */
struct comfort {
    double narrowing, darkness; /* both from 0 to 1 */
    struct transform placement; /* as it is to be shown */

    bool has_begun, was_surrounded, is_blinking;
    double elevation_lag_deg, roll_lag_deg; /* what is shown, less what the camera has */
    struct camera last;
    double last_speed, tilt_rest_s;
};

struct comfort_desc {
    const struct scene *scene;
    vec3 head;
    double step_s;
    bool is_grabbed;  /* the wearer has taken the scene as it was shown, and is moving it */
    bool is_scripted; /* a show has the camera, and its roll is left out */
};

void comfort_update(struct comfort *comfort, const struct comfort_desc *desc);
/* The placement in which this camera would be shown now. */
struct transform comfort_placement(const struct comfort *comfort, const struct camera *camera);

/* Holding the cube: how it follows one hand or two from one frame to the next. */
#pragma once

#include "scene/placing.h"

/* The least and greatest camera.distance that scaling may reach. By default the cube is from 30 m to 10 cm wide. */
struct grab_limits {
    double nearest, farthest;
};
static const struct grab_limits GRAB_LIMITS = {0.05, 15};

/* As if the cube were fixed to the hand. */
void grab_with_one(struct camera *camera, const struct transform *before, const struct transform *now);
/* The points that the two hands hold stay in them, so it turns and scales too. False where a limit stopped that. */
bool grab_with_two(struct camera *camera, const vec3 before[2], const vec3 now[2], struct grab_limits limits);

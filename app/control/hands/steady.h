/* The spectators' view: it follows the wearer's eye without its tremor or its roll, and stays inside its picture. */
#pragma once

#include "scene/view.h"

/* Start with zeroes. */
struct steady {
    vec3 back; /* against the direction of view */
};

/* Moves on by `step_s`; with INFINITY it catches up at once. Returns the view for a window of this size. */
struct view steady_follow(struct steady *steady, const struct view *eye, double step_s, int width, int height);

/* A smooth path through waypoints. Each number follows a monotone cubic, so it never overshoots a waypoint. */
#pragma once

#include "show/show.h"

/* Starts and ends at rest. Whatever differs between neighbours must be something that setting_blend can blend. */
struct scene spline_scene(const struct waypoint *points, int count, double time_s);

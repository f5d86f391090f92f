#include "control/hands/grab.h"

/* Between hands closer than this, a tremor would spin and scale the cube wildly. */
static const double LEAST_SPAN_M = 0.04;

static void move_by(struct camera *camera, struct transform motion)
{
    struct transform placement = transform_compose(motion, placing_of(camera));
    placing_set(camera, &placement);
}

void grab_with_one(struct camera *camera, const struct transform *before, const struct transform *now)
{
    move_by(camera, transform_compose(*now, transform_invert(*before)));
}

bool grab_with_two(struct camera *camera, const vec3 before[2], const vec3 now[2], struct grab_limits limits)
{
    vec3 from = vec3_sub(before[1], before[0]), to = vec3_sub(now[1], now[0]);
    if (fmin(vec3_length(from), vec3_length(to)) < LEAST_SPAN_M)
        from = to = vec3_of(1, 0, 0);
    double wanted = camera->distance * vec3_length(from) / vec3_length(to);
    double allowed =
        fmax(fmin(limits.nearest, camera->distance), fmin(wanted, fmax(limits.farthest, camera->distance)));
    struct transform motion = transform_turning(from, to);
    for (int axis = 0; axis < 3; axis++)
        motion.axis[axis] = vec3_scale(motion.axis[axis], camera->distance / allowed);
    motion.origin = vec3_scale(
        vec3_sub(vec3_add(now[0], now[1]), transform_direction(&motion, vec3_add(before[0], before[1]))), 0.5);
    move_by(camera, motion);
    return allowed == wanted;
}

#include "control/hands/steady.h"

/* The rest of the eye's picture is the margin in which the view may lag. */
static const double SHARE_SHOWN = 0.75, MOST_LAG_DEG = 7, MOST_ROLL_DEG = 12, FOLLOW_S = 0.35;

/* The direction that is as near to `wanted` as it can be within an angle of `anchor`. Both have length 1. */
static vec3 tether(vec3 wanted, vec3 anchor, double most_deg)
{
    double along = vec3_dot(wanted, anchor), most = radians(most_deg);
    vec3 aside = vec3_sub(wanted, vec3_scale(anchor, along));
    if (along >= cos(most))
        return wanted;
    if (!(vec3_length(aside) > 1e-6))
        return anchor;
    return vec3_add(vec3_scale(anchor, cos(most)), vec3_scale(vec3_normalize(aside), sin(most)));
}

struct view steady_follow(struct steady *steady, const struct view *eye, double step_s, int width, int height)
{
    const vec3 *axis = eye->eye.axis;
    double kept = exp(-step_s / FOLLOW_S);
    vec3 between = vec3_add(vec3_scale(steady->back, kept), vec3_scale(axis[2], 1 - kept));
    vec3 back = steady->back = tether(vec3_normalize(between), axis[2], MOST_LAG_DEG);
    vec3 right = tether(transform_facing(eye->eye.origin, back).axis[0], vec3_normalize(vec3_cross(axis[1], back)),
                        MOST_ROLL_DEG);
    double aspect = (double)width / height;
    double top = SHARE_SHOWN * fmin(fmin(eye->top, -eye->bottom), fmin(eye->right, -eye->left) / aspect);
    return (struct view){.eye = {{right, vec3_cross(back, right), back}, eye->eye.origin},
                         .left = -top * aspect,
                         .right = top * aspect,
                         .bottom = -top,
                         .top = top,
                         .width = width,
                         .height = height};
}

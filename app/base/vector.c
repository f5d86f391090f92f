#include "base/vector.h"

struct transform transform_scaling(vec3 scale, vec3 origin)
{
    return (struct transform){{vec3_of(scale.x, 0, 0), vec3_of(0, scale.y, 0), vec3_of(0, 0, scale.z)}, origin};
}

struct transform transform_pose(const double quaternion[4], vec3 origin)
{
    struct transform pose = transform_shift(origin);
    vec3 imaginary = vec3_of(quaternion[0], quaternion[1], quaternion[2]);
    for (int i = 0; i < 3; i++) {
        vec3 twist = vec3_scale(vec3_cross(imaginary, pose.axis[i]), 2);
        pose.axis[i] = vec3_add(pose.axis[i], vec3_add(vec3_scale(twist, quaternion[3]), vec3_cross(imaginary, twist)));
    }
    return pose;
}

struct transform transform_rotation(int axis, double angle_rad)
{
    double quaternion[4] = {0, 0, 0, cos(angle_rad / 2)};
    quaternion[axis] = sin(angle_rad / 2);
    return transform_pose(quaternion, vec3_of(0, 0, 0));
}

struct transform transform_compose(struct transform outer, struct transform inner)
{
    struct transform result = {.origin = transform_point(&outer, inner.origin)};
    for (int i = 0; i < 3; i++)
        result.axis[i] = transform_direction(&outer, inner.axis[i]);
    return result;
}

struct transform transform_invert(struct transform transform)
{
    const vec3 *axis = transform.axis;
    double determinant = vec3_dot(axis[0], vec3_cross(axis[1], axis[2]));
    struct transform inverse;
    for (int row = 0; row < 3; row++) {
        vec3 normal = vec3_cross(axis[(row + 1) % 3], axis[(row + 2) % 3]);
        for (int column = 0; column < 3; column++)
            inverse.axis[column].at[row] = normal.at[column] / determinant;
    }
    inverse.origin = vec3_scale(transform_direction(&inverse, transform.origin), -1);
    return inverse;
}

vec3 transform_direction(const struct transform *transform, vec3 direction)
{
    vec3 result = vec3_of(0, 0, 0);
    for (int i = 0; i < 3; i++)
        result = vec3_add(result, vec3_scale(transform->axis[i], direction.at[i]));
    return result;
}

vec3 transform_point(const struct transform *transform, vec3 point)
{
    return vec3_add(transform_direction(transform, point), transform->origin);
}

struct transform transform_level(const struct transform *frame)
{
    /* The x axis stays level when the frame looks straight up or down, and the z axis when it lies on its side. */
    const vec3 *axis = frame->axis;
    struct transform level = transform_rotation(1, atan2(axis[2].x - axis[0].z, axis[2].z + axis[0].x));
    level.origin = frame->origin;
    return level;
}

struct transform transform_facing(vec3 origin, vec3 back)
{
    back = vec3_length(back) > 1e-6 ? vec3_normalize(back) : vec3_of(0, 0, 1);
    vec3 right = hypot(back.x, back.z) > 1e-6 ? vec3_normalize(vec3_of(back.z, 0, -back.x)) : vec3_of(1, 0, 0);
    return (struct transform){{right, vec3_cross(back, right), back}, origin};
}

struct transform transform_turning(vec3 from, vec3 to)
{
    from = vec3_normalize(from);
    vec3 half = vec3_add(from, vec3_normalize(to));
    half = vec3_length(half) > 1e-9 ? vec3_normalize(half) : transform_facing(from, from).axis[0];
    vec3 axis = vec3_cross(from, half);
    return transform_pose((double[]){axis.x, axis.y, axis.z, vec3_dot(from, half)}, vec3_of(0, 0, 0));
}

bool bounds_ray_span(const struct bounds *bounds, vec3 origin, vec3 direction, double span[2])
{
    span[0] = 0;
    span[1] = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        double speed = direction.at[axis] == 0 ? 1e-30 : direction.at[axis];
        double first = (bounds->low.at[axis] - origin.at[axis]) / speed;
        double last = (bounds->high.at[axis] - origin.at[axis]) / speed;
        span[0] = fmax(span[0], fmin(first, last));
        span[1] = fmin(span[1], fmax(first, last));
    }
    return span[0] < span[1];
}

/* Double-precision geometry. cglm is float only, which is too coarse for placing a scene in the room. */
#pragma once

#include <math.h>
#include <stdbool.h>

/* Indexed by axis, or named. */
typedef union {
    double at[3];
    struct {
        double x, y, z;
    };
} vec3;

/* Maps p to axis[0] * p.x + axis[1] * p.y + axis[2] * p.z + origin. */
struct transform {
    vec3 axis[3];
    vec3 origin;
};

/* A box whose faces are square to the axes. */
struct bounds {
    vec3 low, high;
};

static inline double radians(double degrees)
{
    return degrees * M_PI / 180;
}

static inline double degrees_of(double angle_rad)
{
    return angle_rad / radians(1);
}

/* From 0 up to 0, rising smoothly to 1 at 1. NaN gives 1. */
static inline double smoothstep(double t)
{
    t = t < 0 ? 0 : t < 1 ? t : 1;
    return t * t * (3 - 2 * t);
}

static inline vec3 vec3_of(double x, double y, double z)
{
    return (vec3){{x, y, z}};
}

static inline vec3 vec3_from(const double at[3])
{
    return vec3_of(at[0], at[1], at[2]);
}

static inline vec3 vec3_add(vec3 a, vec3 b)
{
    return vec3_of(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline vec3 vec3_sub(vec3 a, vec3 b)
{
    return vec3_of(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline vec3 vec3_scale(vec3 a, double factor)
{
    return vec3_of(a.x * factor, a.y * factor, a.z * factor);
}

static inline vec3 vec3_between(vec3 from, vec3 to, double share)
{
    return vec3_add(from, vec3_scale(vec3_sub(to, from), share));
}

static inline double vec3_dot(vec3 a, vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline vec3 vec3_cross(vec3 a, vec3 b)
{
    return vec3_of(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline double vec3_length(vec3 a)
{
    return sqrt(vec3_dot(a, a));
}

static inline vec3 vec3_normalize(vec3 a)
{
    return vec3_scale(a, 1 / vec3_length(a));
}

/* Exact for small angles too. */
static inline double vec3_angle_rad(vec3 a, vec3 b)
{
    return atan2(vec3_length(vec3_cross(a, b)), vec3_dot(a, b));
}

static inline double vec3_least(vec3 a)
{
    return fmin(a.x, fmin(a.y, a.z));
}

static inline double vec3_largest(vec3 a)
{
    return fmax(a.x, fmax(a.y, a.z));
}

static inline struct transform transform_shift(vec3 origin)
{
    return (struct transform){{vec3_of(1, 0, 0), vec3_of(0, 1, 0), vec3_of(0, 0, 1)}, origin};
}

static inline struct transform transform_identity(void)
{
    return transform_shift(vec3_of(0, 0, 0));
}

/* Scales each axis, then moves. */
struct transform transform_scaling(vec3 scale, vec3 origin);
/* Turns by a unit quaternion (x, y, z, w), then moves. */
struct transform transform_pose(const double quaternion[4], vec3 origin);
/* A right-handed turn about axis 0, 1 or 2. */
struct transform transform_rotation(int axis, double angle_rad);
/* Applies `inner` first. */
struct transform transform_compose(struct transform outer, struct transform inner);
struct transform transform_invert(struct transform transform);
vec3 transform_direction(const struct transform *transform, vec3 direction);
vec3 transform_point(const struct transform *transform, vec3 point);
/* Of a rigid frame: the upright one at the same place that faces the same way. */
struct transform transform_level(const struct transform *frame);
/* An upright frame at `origin` whose z points along `back`. */
struct transform transform_facing(vec3 origin, vec3 back);
/* The least turn that takes one direction to another. */
struct transform transform_turning(vec3 from, vec3 to);

/* Where a ray enters and leaves the bounds, in multiples of its direction. False if it misses, or has left already. */
bool bounds_ray_span(const struct bounds *bounds, vec3 origin, vec3 direction, double span[2]);

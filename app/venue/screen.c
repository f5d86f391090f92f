#include "venue/screen.h"

static const double SHORTEST_SIDE_M = 0.01, MOST_SKEW_DEG = 5;
/* A tracked head can touch a screen, or be lost behind it. */
static const double CLOSEST_EYE_M = 0.01;
/* Screens within the first angle of one another make one wall; those within the second of the front belong to it. */
static const double PARALLEL_DEG = 2, FRONTAL_DEG = 44;

bool screen_from_corners(struct screen *screen, vec3 lower_left, vec3 lower_right, vec3 upper_left, struct error *err)
{
    vec3 right = vec3_sub(lower_right, lower_left), up = vec3_sub(upper_left, lower_left);
    if (!(vec3_length(right) >= SHORTEST_SIDE_M && vec3_length(up) >= SHORTEST_SIDE_M))
        return error_set(err, "two of the screen's corners are in one place");
    *screen =
        (struct screen){{{vec3_normalize(right), vec3_normalize(up)}, lower_left}, vec3_length(right), vec3_length(up)};
    double cosine = vec3_dot(screen->frame.axis[0], screen->frame.axis[1]);
    if (fabs(cosine) > sin(radians(MOST_SKEW_DEG)))
        return error_set(err, "the screen's edges meet at %.0f degrees at lower-left, not at a right angle",
                         degrees_of(acos(fmin(fmax(cosine, -1), 1))));
    screen->frame.axis[2] = vec3_normalize(vec3_cross(right, up));
    return true;
}

vec3 screen_point(const struct screen *screen, double across, double up)
{
    return transform_point(&screen->frame, vec3_of(across * screen->width_m, up * screen->height_m, 0));
}

double screen_distance_m(const struct screen *screen, vec3 point)
{
    return vec3_dot(vec3_sub(point, screen->frame.origin), screen->frame.axis[2]);
}

struct view screen_view(const struct screen *screen, vec3 eye)
{
    struct transform to_screen = transform_invert(screen->frame);
    vec3 local = transform_point(&to_screen, eye);
    local.z = fmax(local.z, CLOSEST_EYE_M);
    struct view view = {.eye = screen->frame,
                        .left = -local.x / local.z,
                        .right = (screen->width_m - local.x) / local.z,
                        .bottom = -local.y / local.z,
                        .top = (screen->height_m - local.y) / local.z};
    view.eye.origin = transform_point(&screen->frame, local);
    return view;
}

static int count_facing(const struct screen *screens, int count, vec3 normal, double within_deg)
{
    int facing = 0;
    for (int i = 0; i < count; i++)
        facing += vec3_dot(screens[i].frame.axis[2], normal) > cos(radians(within_deg));
    return facing;
}

/* One wall is the front, however it stands. Several have theirs toward -z, if any of them is there. */
static struct transform front_axes(const struct screen *screens, int count)
{
    const vec3 *first = screens[0].frame.axis;
    if (count_facing(screens, count, first[2], PARALLEL_DEG) < count &&
        count_facing(screens, count, vec3_of(0, 0, 1), FRONTAL_DEG))
        return transform_identity();
    return (struct transform){.axis = {first[0], vec3_cross(first[2], first[0]), first[2]}};
}

struct screen screen_front(const struct screen *screens, int count)
{
    struct transform axes = front_axes(screens, count), to_axes = transform_invert(axes);
    vec3 low = vec3_of(INFINITY, INFINITY, INFINITY), high = vec3_scale(low, -1);
    for (const struct screen *screen = screens; screen < screens + count; screen++) {
        for (int i = 0; i < 4 && count_facing(screen, 1, axes.axis[2], FRONTAL_DEG); i++) {
            vec3 corner = transform_point(&to_axes, screen_point(screen, i & 1, i >> 1));
            for (int axis = 0; axis < 3; axis++) {
                low.at[axis] = fmin(low.at[axis], corner.at[axis]);
                high.at[axis] = fmax(high.at[axis], corner.at[axis]);
            }
        }
    }
    axes.origin = transform_point(&axes, low);
    return (struct screen){axes, high.x - low.x, high.y - low.y};
}

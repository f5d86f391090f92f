#include "control/hands/comfort.h"

#include <glib.h>

/* Speeds are in radians a second, as seen at the target's distance. */
static const double SLOWEST_FELT = 0.01, FULLY_FELT = 0.12, FASTEST_SHOWN = 1.5;
static const double NARROW_S = 0.4, WIDEN_S = 0.8, BLINK_S = 0.25, TILT_REST_S = 0.4;
static const double LEAST_BLINK_DEG = 2, CATCH_UP_DEG_PER_S = 30;

static double approach(double value, double goal, double most)
{
    return goal + copysign(fmax(0, fabs(value - goal) - most), value - goal);
}

/* The tilt is taken back about the room's origin, so the wearer still passes through the places that the camera does.
 */
struct transform comfort_placement(const struct comfort *comfort, const struct camera *camera)
{
    struct transform untilt = transform_compose(transform_rotation(0, radians(comfort->elevation_lag_deg)),
                                                transform_rotation(2, -radians(camera->roll_deg)));
    struct transform turn =
        transform_compose(transform_rotation(2, radians(camera->roll_deg + comfort->roll_lag_deg)), untilt);
    return transform_compose(turn, placing_of(camera));
}

static bool surrounds(const struct scene *scene, vec3 head)
{
    struct transform room_to_scene = transform_invert(placing_of(&scene->camera));
    vec3 at = transform_point(&room_to_scene, head);
    /* Within this of the box, in widths of the sky, the cube fills most of the view. */
    const double near = 0.35;
    return vec3_length(vec3_of(fmax(0, fabs(at.x) - 0.5), fmax(0, fabs(at.y) - 0.5),
                               fmax(0, fabs(at.z) - scene->look.depth / 2))) < near;
}

/* The largest move of the points around the head. */
static double motion_between(const struct transform *before, const struct transform *now, vec3 head)
{
    struct transform motion = transform_compose(*now, transform_invert(*before));
    double most = 0;
    for (int i = 0; i < 6; i++) {
        vec3 point = head;
        point.at[i / 2] += i % 2 ? CAMERA_FOCUS_M : -CAMERA_FOCUS_M;
        most = fmax(most, vec3_length(vec3_sub(transform_point(&motion, point), point)));
    }
    return most / CAMERA_FOCUS_M;
}

static void hold_tilt(struct comfort *comfort, const struct comfort_desc *desc, bool is_unseen)
{
    const struct camera *camera = &desc->scene->camera;
    double pitched = comfort->last.elevation_deg - camera->elevation_deg,
           rolled = comfort->last.roll_deg - camera->roll_deg;
    double goal_roll_lag = desc->is_scripted ? remainder(-camera->roll_deg, 360) : 0;
    comfort->tilt_rest_s =
        pitched != 0 || (rolled != 0 && !desc->is_scripted) ? 0 : comfort->tilt_rest_s + desc->step_s;
    comfort->elevation_lag_deg = is_unseen ? 0 : remainder(comfort->elevation_lag_deg + pitched, 360);
    comfort->roll_lag_deg = is_unseen ? goal_roll_lag : remainder(comfort->roll_lag_deg + rolled, 360);
    comfort->is_blinking =
        comfort->tilt_rest_s > TILT_REST_S &&
        hypot(comfort->elevation_lag_deg, remainder(comfort->roll_lag_deg - goal_roll_lag, 360)) > LEAST_BLINK_DEG;
}

static void update_tilt(struct comfort *comfort, const struct comfort_desc *desc, bool is_surrounded)
{
    comfort->is_blinking = false;
    if (is_surrounded) {
        struct transform wanted = comfort_placement(comfort, &desc->scene->camera);
        bool has_cut_in = !comfort->was_surrounded &&
                          (!comfort->has_begun || motion_between(&comfort->placement, &wanted, desc->head) > 0.5);
        hold_tilt(comfort, desc, has_cut_in || comfort->darkness == 1 || scene_light(desc->scene) < 0.02);
        return;
    }
    double most_deg = desc->is_grabbed ? INFINITY : CATCH_UP_DEG_PER_S * desc->step_s;
    comfort->elevation_lag_deg = approach(comfort->elevation_lag_deg, 0, most_deg);
    comfort->roll_lag_deg = approach(comfort->roll_lag_deg, 0, most_deg);
}

void comfort_update(struct comfort *comfort, const struct comfort_desc *desc)
{
    const struct scene *scene = desc->scene;
    bool is_surrounded = scene->comfort == TOGGLE_ON && !desc->is_grabbed && surrounds(scene, desc->head);
    update_tilt(comfort, desc, is_surrounded);
    struct transform placement = comfort_placement(comfort, &scene->camera);
    double speed = is_surrounded && comfort->has_begun
                       ? motion_between(&comfort->placement, &placement, desc->head) / fmax(desc->step_s, 1e-4)
                       : 0;
    /* What lasts one frame is a cut, which upsets nobody. */
    double lasting = fmin(speed, comfort->last_speed);
    double narrowing = CLAMP((lasting - SLOWEST_FELT) / (FULLY_FELT - SLOWEST_FELT), 0, 1);
    comfort->narrowing =
        approach(comfort->narrowing, narrowing, desc->step_s / (narrowing > comfort->narrowing ? NARROW_S : WIDEN_S));
    comfort->darkness =
        approach(comfort->darkness, comfort->is_blinking || lasting > FASTEST_SHOWN, desc->step_s / BLINK_S);
    comfort->placement = placement;
    comfort->last = scene->camera;
    comfort->last_speed = speed;
    comfort->was_surrounded = is_surrounded || (desc->is_grabbed && surrounds(scene, desc->head));
    comfort->has_begun = true;
}

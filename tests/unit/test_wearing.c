/* Comfort, presence and the spectators' view, with no headset. */
#include "control/hands/comfort.h"
#include "control/hands/presence.h"
#include "control/hands/steady.h"
#include "scene/setting.h"

#include "unit.h"

static const double STEP_S = 0.01, INSIDE = 0.3, OUTSIDE = 2.3;

static struct scene scene_from(double distance)
{
    struct scene scene = scene_default();
    scene.camera = (struct camera){.distance = distance};
    return scene;
}

static void advance(struct comfort *comfort, const struct scene *scene, bool is_scripted)
{
    comfort_update(comfort, &(struct comfort_desc){.scene = scene, .step_s = STEP_S, .is_scripted = is_scripted});
}

/* Of the scene's up from the room's. */
static double lean_deg(const struct comfort *comfort)
{
    vec3 up = comfort->placement.axis[1];
    return atan2(hypot(up.x, up.z), up.y) / radians(1);
}

TEST(a_fly_through_passes_the_cameras_places_with_a_level_horizon_and_a_narrow_view)
{
    struct scene scene = scene_from(INSIDE);
    struct comfort comfort = {0};
    for (int frame = 0; frame <= 200; frame++) {
        scene.camera.azimuth_deg = scene.camera.elevation_deg = scene.camera.roll_deg = 0.15 * frame;
        advance(&comfort, &scene, true);
        assert_near(lean_deg(&comfort), 0, 1e-6);
    }
    vec3 eye = transform_invert(comfort.placement).origin;
    assert_near(vec3_length(vec3_sub(eye, vec3_scale(vec3_of(sqrt(3) / 4, 0.5, 0.75), INSIDE))), 0, 1e-9);
    assert_true(comfort.narrowing == 1 && comfort.darkness == 0);

    /* At rest it takes up the elevation in the dark, and never a show's roll. */
    for (int frame = 0; frame < 200; frame++) {
        double before_deg = lean_deg(&comfort), darkness = comfort.darkness;
        advance(&comfort, &scene, true);
        assert_true(darkness == 1 || fabs(lean_deg(&comfort) - before_deg) < 1e-6);
    }
    assert_near(lean_deg(&comfort), 30, 1e-6);
    assert_near(comfort.placement.axis[1].x, 0, 1e-9);
    assert_true(comfort.narrowing == 0 && comfort.darkness == 0);
}

TEST(from_outside_or_with_comfort_off_the_cube_moves_as_it_is_told)
{
    for (int is_off = 0; is_off < 2; is_off++) {
        struct scene scene = scene_from(is_off ? INSIDE : OUTSIDE);
        struct comfort comfort = {0};
        scene.comfort = is_off ? TOGGLE_OFF : TOGGLE_ON;
        for (int frame = 0; frame <= 40; frame++) {
            scene.camera.roll_deg = frame;
            advance(&comfort, &scene, true);
            assert_near(lean_deg(&comfort), frame, 1e-6);
            assert_true(comfort.narrowing == 0 && comfort.darkness == 0);
        }
    }
}

TEST(a_cut_is_left_alone_and_a_move_that_is_too_fast_fades_out)
{
    struct scene scene = scene_from(INSIDE);
    struct comfort comfort = {0};
    for (int frame = 0; frame < 10; frame++) {
        scene.camera.azimuth_deg = frame < 5 ? 0 : 90;
        advance(&comfort, &scene, true);
        assert_true(comfort.narrowing == 0 && comfort.darkness == 0);
    }
    for (int frame = 0; frame < 30; frame++) {
        scene.camera.azimuth_deg += 180 * STEP_S;
        advance(&comfort, &scene, true);
    }
    assert_near(comfort.darkness, 1, 0);
}

/* Holds the head still for a while. Returns a bit for each kind of news. */
static unsigned hold(struct presence *presence, struct tracking tracking, double *now_s, double duration_s)
{
    unsigned news = 0;
    for (int frame = 0; frame < duration_s / STEP_S; frame++)
        news |= 1U << presence_update(presence, &tracking, *now_s += STEP_S);
    return news & ~(1U << PRESENCE_AS_BEFORE);
}

TEST(without_a_sensor_a_visitor_arrives_by_moving_settles_once_upright_and_leaves_by_stillness)
{
    struct presence presence = {0};
    struct tracking tracking = {true, transform_rotation(0, radians(-80)), .wearing = WEARING_UNKNOWN};
    double now_s = 100;
    assert_int_equal(hold(&presence, tracking, &now_s, 30), 0);
    tracking.head.origin.y = 0.001;
    assert_int_equal(hold(&presence, tracking, &now_s, 1), 0);
    tracking.head.origin.y = 0.3;
    assert_int_equal(hold(&presence, tracking, &now_s, 5), 1U << PRESENCE_ARRIVED);
    tracking.head = transform_rotation(1, 1);
    assert_int_equal(hold(&presence, tracking, &now_s, 5), 1U << PRESENCE_SETTLED);
    assert_int_equal(hold(&presence, tracking, &now_s, 15), 1U << PRESENCE_LEFT);
    tracking.wearing = WEARING_YES;
    assert_int_equal(hold(&presence, tracking, &now_s, 60), 1U << PRESENCE_ARRIVED | 1U << PRESENCE_SETTLED);
}

static double turn_deg(struct steady *steady, double head_deg)
{
    struct view eye = {.eye = transform_rotation(1, radians(head_deg)), .left = -1, .right = 1, .bottom = -1, .top = 1};
    vec3 back = steady_follow(steady, &eye, STEP_S, 160, 90).eye.axis[2];
    return atan2(back.x, back.z) / radians(1);
}

TEST(spectators_see_a_tenth_of_a_tremor_and_stay_close_behind_a_quick_turn)
{
    struct steady steady = {0};
    for (int frame = 0; frame < 300; frame++)
        assert_near(turn_deg(&steady, 2 * sin(2 * M_PI * 10 * frame * STEP_S)), 0, 0.2);
    for (int head_deg = 0; head_deg < 150; head_deg += 5)
        assert_near(turn_deg(&steady, head_deg), head_deg, 7.001);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fly_through_passes_the_cameras_places_with_a_level_horizon_and_a_narrow_view),
        cmocka_unit_test(from_outside_or_with_comfort_off_the_cube_moves_as_it_is_told),
        cmocka_unit_test(a_cut_is_left_alone_and_a_move_that_is_too_fast_fades_out),
        cmocka_unit_test(without_a_sensor_a_visitor_arrives_by_moving_settles_once_upright_and_leaves_by_stillness),
        cmocka_unit_test(spectators_see_a_tenth_of_a_tremor_and_stay_close_behind_a_quick_turn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Gestures, with no headset. */
#include "control/hands/hands.h"
#include "control/hands/menu.h"
#include "display/headset/pose.h"

#include "unit.h"

/* A cube one metre on a side, facing the viewer from 1.5 m, with a voxel to each centimetre. */
static const struct cube CUBE = {.shape = {100, 100, 100}, .pixel_aspect = 1};

struct rig {
    struct hands hands;
    struct tracking tracking;
    struct panel_face face;
    struct hands_turn turn;
};

static struct transform pose(double x, double y, double z, int axis, double angle_deg)
{
    struct transform result = transform_rotation(axis, radians(angle_deg));
    result.origin = vec3_of(x, y, z);
    return result;
}

static void step(struct rig *rig)
{
    rig->turn = (struct hands_turn){&rig->tracking, rig->turn.now_s + 0.05,  &CUBE, &rig->face,
                                    GRAB_LIMITS,    .scene = rig->turn.scene};
    hands_update(&rig->hands, &rig->turn);
}

static void move(struct rig *rig, int hand, struct transform aim)
{
    struct controller *controller = &rig->tracking.controllers[hand];
    controller->model = "test";
    controller->is_tracked = true;
    controller->aim = aim;
    step(rig);
}

static void push(struct rig *rig, int hand, enum control control, double pressure)
{
    rig->tracking.controllers[hand].pressures[control] = pressure;
    step(rig);
}

static void start(struct rig *rig, enum hand_tool tool)
{
    *rig = (struct rig){.turn.scene = scene_default(), .tracking = {.has_head = true, .head = pose(0, 0, 0, 0, 0)}};
    rig->turn.scene.camera = (struct camera){.distance = 1.5};
    rig->turn.scene.look.depth = 1;
    rig->turn.scene.hands_tool = tool;
}

static vec3 in_room(const struct rig *rig, vec3 in_scene)
{
    struct transform placement = placing_of(&rig->turn.scene.camera);
    return transform_point(&placement, in_scene);
}

static void assert_at(vec3 point, double x, double y, double z)
{
    assert_near(vec3_length(vec3_sub(point, vec3_of(x, y, z))), 0, 1e-9);
}

TEST(either_hand_carries_and_turns_the_cube_by_its_grip_or_its_trigger)
{
    for (int i = 0; i < 4; i++) {
        struct rig rig;
        start(&rig, HAND_TOOL_MOVE);
        move(&rig, i / 2, pose(0, 0, -1, 0, 0));
        push(&rig, i / 2, i % 2 ? CONTROL_GRIP : CONTROL_TRIGGER, 1);
        move(&rig, i / 2, pose(0.2, 0.1, -0.5, 1, 90));
        assert_at(in_room(&rig, vec3_of(0, 0, 0)), -0.3, 0.1, -0.5);
        assert_at(in_room(&rig, vec3_of(0.5, 0.5, 0.5)), 0.2, 0.6, -1);
        push(&rig, i / 2, i % 2 ? CONTROL_GRIP : CONTROL_TRIGGER, 0);
        move(&rig, i / 2, pose(1, 1, 1, 0, 30));
        assert_at(in_room(&rig, vec3_of(0, 0, 0)), -0.3, 0.1, -0.5);
    }
}

TEST(a_cube_that_is_turned_over_its_pole_stays_in_the_hand)
{
    struct rig rig;
    start(&rig, HAND_TOOL_MOVE);
    move(&rig, 0, pose(0, 0, -1.5, 0, 0));
    push(&rig, 0, CONTROL_GRIP, 1);
    for (int angle_deg = 10; angle_deg <= 360; angle_deg += 10) {
        move(&rig, 0, pose(0, 0, -1.5, 0, angle_deg));
        assert_at(in_room(&rig, vec3_of(1, 1, 0)), 1, cos(radians(angle_deg)), sin(radians(angle_deg)) - 1.5);
    }
}

TEST(two_hands_keep_the_points_that_they_hold_until_the_size_limit)
{
    struct rig rig;
    start(&rig, HAND_TOOL_MOVE);
    for (int hand = 0; hand < 2; hand++) {
        move(&rig, hand, pose(hand ? 0.1 : -0.1, 0, -1, 0, 0));
        push(&rig, hand, CONTROL_GRIP, 1);
    }
    move(&rig, 0, pose(-0.2, -0.3, -0.8, 0, 0));
    move(&rig, 1, pose(0.2, 0, -0.8, 0, 0));
    assert_at(in_room(&rig, vec3_of(-0.1, 0, 0.5)), -0.2, -0.3, -0.8);
    assert_at(in_room(&rig, vec3_of(0.1, 0, 0.5)), 0.2, 0, -0.8);
    assert_near(rig.turn.scene.camera.distance, 1.5 * 0.2 / 0.5, 1e-9);
    move(&rig, 1, pose(50, 0, -0.8, 0, 0));
    assert_near(vec3_length(vec3_sub(in_room(&rig, vec3_of(1, 0, 0)), in_room(&rig, vec3_of(0, 0, 0)))), 30, 1e-9);
    assert_true(rig.turn.results[1].tick > 0);
}

TEST(the_cube_does_not_jump_when_tracking_returns_or_the_room_is_recentred)
{
    struct rig rig;
    start(&rig, HAND_TOOL_MOVE);
    move(&rig, 1, pose(0, 0, -1, 0, 0));
    push(&rig, 1, CONTROL_GRIP, 1);
    rig.tracking.controllers[1].is_tracked = false;
    step(&rig);
    move(&rig, 1, pose(1, 0, -1, 0, 0));
    rig.tracking.has_new_room = true;
    move(&rig, 1, pose(2, 0, -1, 0, 0));
    rig.tracking.has_new_room = false;
    move(&rig, 1, pose(2, 0.25, -1, 0, 0));
    assert_at(in_room(&rig, vec3_of(0, 0, 0)), 0, 0.25, -1.5);
}

static int count_commands(struct rig *rig, enum control control, double pressure, int frames)
{
    int count = 0;
    while (frames--) {
        push(rig, 0, control, pressure);
        count += rig->turn.results[0].commands[control] != NULL;
    }
    return count;
}

TEST(a_stick_repeats_faster_when_pushed_harder_and_a_trembling_button_acts_once)
{
    struct rig rig;
    start(&rig, HAND_TOOL_MOVE);
    move(&rig, 0, pose(0, 0, 0, 0, 0));
    assert_int_equal(count_commands(&rig, CONTROL_STICK_UP, 0.3, 20), 0);
    assert_int_equal(count_commands(&rig, CONTROL_STICK_UP, 0.65, 5), 1);
    int gently = count_commands(&rig, CONTROL_STICK_UP, 0.65, 40);
    assert_true(gently > 4 && count_commands(&rig, CONTROL_STICK_UP, 1, 40) > 1.5 * gently);
    int presses = 0;
    for (int i = 0; i < 20; i++)
        presses += count_commands(&rig, CONTROL_PRIMARY, i % 2 ? 0.5 : 0.7, 1);
    assert_int_equal(presses, 1);
}

static void drag_box(struct rig *rig)
{
    start(rig, HAND_TOOL_CROP);
    move(rig, 1, pose(0.205, -0.095, -1.105 + GEAR_TIP_M, 0, 0));
    push(rig, 1, CONTROL_TRIGGER, 1);
    move(rig, 1, pose(-0.295, 2, -1.605 + GEAR_TIP_M, 0, 0));
}

TEST(a_dragged_box_crops_on_release_but_not_if_the_controller_goes_or_is_locked)
{
    struct rig rig;
    drag_box(&rig);
    assert_true(isnan(rig.turn.scene.look.crop[0][0]));
    push(&rig, 1, CONTROL_TRIGGER, 0);
    assert_memory_equal(rig.turn.scene.look.crop, ((double[3][2]){{20, 70}, {40, 99}, {10, 60}}), 6 * sizeof(double));
    for (int locks = 0; locks < 2; locks++) {
        drag_box(&rig);
        rig.tracking.controllers[1].is_tracked = locks;
        rig.turn.scene.hands_lock = locks ? TOGGLE_ON : TOGGLE_OFF;
        push(&rig, 1, CONTROL_TRIGGER, 0);
        assert_true(isnan(rig.turn.scene.look.crop[0][0]) && isnan(*rig.turn.scene.cursor_anchor));
    }
}

TEST(the_slice_is_square_to_the_controller_and_snaps_to_a_channel_or_an_upright_cut)
{
    struct rig rig;
    start(&rig, HAND_TOOL_SLICE);
    const struct look *look = &rig.turn.scene.look;
    move(&rig, 0, pose(0, 0, -1.305 + GEAR_TIP_M, 0, 5));
    push(&rig, 0, CONTROL_TRIGGER, 1);
    assert_int_equal(look->slice, SLICE_CHANNEL);
    assert_near(look_slice_plane(look, &CUBE).offset, 30, 0);
    move(&rig, 0, pose(0.1, 0, -1.5, 1, 85));
    assert_true(look->slice == SLICE_PV && look->slice_tilt_deg == 0);

    struct transform aim = transform_compose(pose(0.1, 0.2, -1.4, 1, 40), transform_rotation(0, radians(25)));
    move(&rig, 0, aim);
    struct plane plane = look_slice_plane(look, &CUBE);
    for (int i = 0; i < 3; i++) {
        vec3 room = transform_point(&aim, vec3_of(0.3 * (i == 1), 0.3 * (i == 2), -GEAR_TIP_M));
        vec3 voxel = vec3_of(100 * room.x + 49.5, 100 * room.y + 49.5, -100 * (room.z + 1.5) + 49.5);
        assert_near(vec3_dot(plane.normal, voxel), plane.offset, 1e-9);
    }
}

TEST(pulling_away_from_the_middle_on_either_side_stretches_the_spectral_axis)
{
    for (int side = -1; side <= 1; side += 2) {
        struct rig rig;
        start(&rig, HAND_TOOL_STRETCH);
        move(&rig, 0, pose(0, 0, -1.5 + 0.3 * side, 0, 0));
        push(&rig, 0, CONTROL_TRIGGER, 1);
        move(&rig, 0, pose(0.4, 0, -1.5 + 0.5 * side, 0, 0));
        assert_near(rig.turn.scene.look.depth, 2, 1e-9);
    }
}

TEST(a_lone_controller_can_point_at_its_own_panel)
{
    struct rig rig;
    start(&rig, HAND_TOOL_MOVE);
    rig.face = (struct panel_face){2, -1, {{0, 0, 1024, 500, ITEM_BUTTON, ""}, {0, 524, 1024, 500, ITEM_BUTTON, ""}}};
    move(&rig, 1, pose(0, 0, -0.3, 0, 0));
    push(&rig, 1, CONTROL_MENU, 1);
    move(&rig, 1, pose(0, 0, -0.3, 0, -15));
    push(&rig, 1, CONTROL_TRIGGER, 1);
    assert_int_equal(rig.turn.results[1].pressed, 1);
    move(&rig, 1, pose(0.1, 0, -0.3, 0, 0));
    assert_at(in_room(&rig, vec3_of(0, 0, 0)), 0, 0, -1.5);
}

static int find_item(const struct panel_face *face, const char *text)
{
    for (int i = 0; i < face->count; i++)
        if (g_str_equal(face->items[i].text, text))
            return i;
    fail_msg("the panel has no '%s'", text);
    return -1;
}

TEST(the_panel_pages_through_datasets_quotes_their_names_and_bars_what_visitors_may_not_do)
{
    struct scene scene = scene_default();
    json_auto_t *datasets = json_array();
    for (int i = 0; i < 20; i++)
        json_array_append_new(datasets, json_pack("{so so}", "source", json_sprintf("/my \"cubes\"/%d.fits", i),
                                                  "title", json_sprintf("Cube %d", i)));
    struct menu_facts facts = {&scene, "Now", datasets, .is_for_visitor = true};
    struct menu menu = {0};
    struct panel_face face = {.pointed = -1};
    const char *command = NULL;
    for (const char *const *text = (const char *[]){"Now", "▼", "Cube 19", NULL}; *text; text++) {
        menu_lay_out(&menu, &facts, &face);
        command = menu_press(&menu, find_item(&face, *text));
    }
    assert_string_equal(command, "open \"/my \\\"cubes\\\"/19.fits\"");
    menu_lay_out(&menu, &facts, &face);
    assert_int_equal(face.items[find_item(&face, "Snapshot")].style, ITEM_BARRED);
    assert_int_equal(face.items[find_item(&face, "Recentre")].style, ITEM_BUTTON);
    menu_clear(&menu);
}

TEST(a_pose_for_the_runtime_has_the_quaternion_of_its_turn)
{
    for (int axis = 0; axis < 3; axis++) {
        for (int angle_deg = -150; angle_deg <= 180; angle_deg += 30) {
            struct transform turn = pose(0, 0, 0, axis, angle_deg);
            XrQuaternionf got = pose_of(&turn).orientation;
            double half = radians(angle_deg) / 2, part = (float[]){got.x, got.y, got.z}[axis];
            assert_near(fabs(part * sin(half) + got.w * cos(half)), 1, 1e-6);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(either_hand_carries_and_turns_the_cube_by_its_grip_or_its_trigger),
        cmocka_unit_test(a_cube_that_is_turned_over_its_pole_stays_in_the_hand),
        cmocka_unit_test(two_hands_keep_the_points_that_they_hold_until_the_size_limit),
        cmocka_unit_test(the_cube_does_not_jump_when_tracking_returns_or_the_room_is_recentred),
        cmocka_unit_test(a_stick_repeats_faster_when_pushed_harder_and_a_trembling_button_acts_once),
        cmocka_unit_test(a_dragged_box_crops_on_release_but_not_if_the_controller_goes_or_is_locked),
        cmocka_unit_test(the_slice_is_square_to_the_controller_and_snaps_to_a_channel_or_an_upright_cut),
        cmocka_unit_test(pulling_away_from_the_middle_on_either_side_stretches_the_spectral_axis),
        cmocka_unit_test(a_lone_controller_can_point_at_its_own_panel),
        cmocka_unit_test(the_panel_pages_through_datasets_quotes_their_names_and_bars_what_visitors_may_not_do),
        cmocka_unit_test(a_pose_for_the_runtime_has_the_quaternion_of_its_turn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

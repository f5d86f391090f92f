#include "show/spline.h"
#include "show/timeline.h"
#include "show/translation.h"
#include "unit.h"

static const double FRAME_S = 1.0 / 30;

static struct show *read_tour(void)
{
    struct error err;
    struct show *tour = show_read("tour", NULL, &err);
    if (!tour)
        fail_msg("%s", err.message);
    return tour;
}

TEST(the_tour_uses_every_transfer_function_a_filter_and_the_ratio)
{
    struct show *tour = read_tour();
    unsigned transfers = 0;
    bool smooths = false, divides = false;
    for (int number = 1; number <= show_cue_count(tour); number++) {
        const struct cue *cue = show_cue(tour, number);
        assert_non_null(cue->notes);
        transfers |= 1U << cue_start(cue)->look.transfer;
        smooths |= cue_start(cue)->look.smooth != SMOOTH_OFF;
        divides |= cue_start(cue)->look.ratio != RATIO_OFF;
    }
    struct error err;
    assert_int_equal(transfers + 1, 1U << g_strv_length((char **)setting_find("transfer", &err)->choices));
    assert_true(smooths && divides && show_cue_count(tour) >= 10);
    show_unref(tour);
}

static double share_of(const struct scene *scene, const struct look *look)
{
    bool is_previous = scene->previous_mix > 0 && scene->previous.transfer == look->transfer &&
                       data_key_equal(&scene->previous.data, &look->data);
    bool is_current = scene->look.transfer == look->transfer && data_key_equal(&scene->look.data, &look->data);
    return is_previous * scene->previous_mix + is_current * (1 - scene->previous_mix);
}

static void assert_no_jolt(const struct scene *before, const struct scene *after)
{
    assert_near(remainder(after->camera.azimuth_deg - before->camera.azimuth_deg, 360), 0, 46 * FRAME_S);
    assert_near(after->camera.elevation_deg, before->camera.elevation_deg, 46 * FRAME_S);
    assert_near(log(after->camera.distance / before->camera.distance), 0, 1.1 * FRAME_S);
    assert_near(share_of(after, &before->look), share_of(before, &before->look), 0.1);
    if (strcmp(before->caption, after->caption) == 0)
        assert_near(after->caption_opacity, before->caption_opacity, 0.1);
    else
        assert_near(after->caption_opacity + before->caption_opacity, 0, 0.1);
}

TEST(the_tour_plays_from_end_to_end_without_a_jolt_or_a_fast_spin)
{
    struct show *tour = read_tour();
    struct scene site = scene_default(), before = timeline_scene(tour, 1, 0, &site);
    for (int number = 1; number <= show_cue_count(tour); number++) {
        for (int frame = 0; frame * FRAME_S <= show_cue(tour, number)->duration_s; frame++) {
            struct scene scene = timeline_scene(tour, number, frame * FRAME_S, &site);
            assert_no_jolt(&before, &scene);
            before = scene;
        }
    }
    show_unref(tour);
}

TEST(any_cue_is_reached_gently_from_the_middle_of_a_dissolve)
{
    struct show *tour = read_tour();
    struct scene site = scene_default(), from = timeline_scene(tour, 11, 2, &site);
    assert_near(from.previous_mix, 0.5, 1e-9);
    from.camera.azimuth_deg = 530;
    for (int number = 1; number <= show_cue_count(tour); number++) {
        const struct cue *cue = show_cue(tour, number);
        struct scene before = from, goal = timeline_cue_scene(cue, cue->duration_s, &site);
        struct departure departure = departure_toward(&from, &goal);
        for (int frame = 0; frame * FRAME_S < departure.duration_s + FRAME_S; frame++) {
            struct scene scene = departure_blend(&departure, &goal, frame * FRAME_S);
            assert_no_jolt(&before, &scene);
            before = scene;
        }
        struct scene jumped = timeline_scene(tour, number, cue->duration_s, &site);
        assert_true(scene_equal(&before, &jumped));
    }
    show_unref(tour);
}

TEST(a_path_passes_through_its_points_without_stopping_or_overshooting)
{
    static const double times_s[] = {0, 1, 3, 4}, azimuths[] = {0, 10, 30, 30}, distances[] = {1, 1, 4, 4};
    struct waypoint points[4];
    for (int i = 0; i < 4; i++) {
        points[i] = (struct waypoint){times_s[i], scene_default()};
        points[i].scene.camera.azimuth_deg = azimuths[i];
        points[i].scene.camera.distance = distances[i];
    }
    for (int i = 0; i < 4; i++)
        assert_near(spline_scene(points, 4, times_s[i] - 1e-9 * i).camera.azimuth_deg, azimuths[i], 1e-6);
    assert_near(spline_scene(points, 4, 1e-3).camera.azimuth_deg / 1e-3, 0, 0.1);
    assert_near((10 - spline_scene(points, 4, 1 - 1e-3).camera.azimuth_deg) / 1e-3, 10, 0.1);
    assert_near((spline_scene(points, 4, 1 + 1e-3).camera.azimuth_deg - 10) / 1e-3, 10, 0.1);
    for (int step = 0; step < 50; step++)
        assert_true(spline_scene(points, 4, step / 10.0).camera.azimuth_deg <= 30);
    assert_near(spline_scene(points, 4, 2).camera.distance, 2, 1e-12);
}

TEST(a_crop_on_a_path_never_turns_inside_out)
{
    static const double crops[3][2] = {{10, 12}, {50, 52}, {50, 100}};
    struct waypoint points[3];
    for (int i = 0; i < 3; i++) {
        points[i] = (struct waypoint){i, scene_default()};
        memcpy(points[i].scene.look.crop[2], crops[i], sizeof crops[i]);
    }
    for (int step = 0; step <= 40; step++) {
        struct scene scene = spline_scene(points, 3, step / 20.0);
        assert_true(scene.look.crop[2][0] >= 10 && scene.look.crop[2][0] <= scene.look.crop[2][1]);
    }
}

TEST(a_language_falls_back_on_its_neighbour_then_on_the_first)
{
    json_auto_t *texts = json_pack("{ss ss ss ss}", "en", "English", "pt-pt", "Lisbon", "pt-br", "Rio", "", "English");
    assert_string_equal(translation_choose(texts, "pt_BR"), "Rio");
    assert_string_equal(translation_choose(texts, "pt"), "Lisbon");
    assert_string_equal(translation_choose(texts, "ja"), "English");

    struct show *tour = read_tour();
    struct scene site = scene_default();
    assert_non_null(strstr(timeline_scene(tour, 1, 5, &site).caption, "spiral galaxy"));
    g_strlcpy(site.language, "es", sizeof site.language);
    assert_non_null(strstr(timeline_scene(tour, 1, 5, &site).caption, "galaxia espiral"));
    show_unref(tour);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tour_uses_every_transfer_function_a_filter_and_the_ratio),
        cmocka_unit_test(the_tour_plays_from_end_to_end_without_a_jolt_or_a_fast_spin),
        cmocka_unit_test(any_cue_is_reached_gently_from_the_middle_of_a_dissolve),
        cmocka_unit_test(a_path_passes_through_its_points_without_stopping_or_overshooting),
        cmocka_unit_test(a_crop_on_a_path_never_turns_inside_out),
        cmocka_unit_test(a_language_falls_back_on_its_neighbour_then_on_the_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

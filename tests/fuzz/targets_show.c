/* Shows, datasets, venues and their meshes. */
#include "fuzz.h"

#include "show/timeline.h"
#include "venue/channel.h"
#include "venue/warp.h"

static bool vec3_is_finite(vec3 vector)
{
    return isfinite(vector.x) && isfinite(vector.y) && isfinite(vector.z);
}

static void require_finite_camera(const struct camera *camera)
{
    REQUIRE(isfinite(camera->azimuth_deg + camera->elevation_deg + camera->roll_deg + camera->fov_deg));
    REQUIRE(vec3_is_finite(vec3_of(camera->target[0], camera->target[1], camera->target[2])) && camera->distance > 0);
}

bool fuzz_show(struct input input)
{
    struct error err = {0};
    struct show *show = show_read(input_save(input, "input.cfg"), NULL, &err);
    if (!is_accepted(show, &err))
        return false;
    struct scene site = scene_default();
    for (int number = 1; number <= MIN(show_cue_count(show), 8); number++) {
        for (int step = 0; step < 5; step++) {
            struct scene scene = timeline_scene(show, number, step * show_cue(show, number)->duration_s / 3, &site);
            require_finite_camera(&scene.camera);
            REQUIRE(g_utf8_validate(scene.caption, -1, NULL) && scene.previous_mix >= 0 && scene.previous_mix <= 1);
        }
    }
    show_unref(show);
    return true;
}

/* A model may fairly take minutes to generate, so only files are opened. */
bool fuzz_dataset(struct input input)
{
    struct error err = {0};
    struct dataset *dataset = dataset_read(input_save(input, "input.cfg"), &err);
    bool ok = is_accepted(dataset, &err);
    for (int for_ratio = 0; ok && dataset->file && for_ratio < 2; for_ratio++) {
        struct cube *cube = dataset_open(dataset, &(struct dataset_open_desc){.for_ratio = for_ratio}, &err);
        float voxel;
        ok = is_accepted(cube && cube_read(cube, &(struct region){.size = {1, 1, 1}}, &voxel, &err), &err);
        cube_unref(cube);
    }
    dataset_destroy(dataset);
    return ok;
}

static void require_finite_warp(const struct warp *warp)
{
    for (int i = 0; warp && i < warp->size[0] * warp->size[1]; i++)
        REQUIRE(isfinite(warp->nodes[i].at[0]) && isfinite(warp->nodes[i].at[1]) && isfinite(warp->nodes[i].gain) &&
                isfinite(warp->nodes[i].lift));
}

bool fuzz_mesh(struct input input)
{
    struct error err = {0};
    g_autofree struct warp_mesh *mesh = warp_mesh_parse("mesh", input.text, input.size, 4 / 3.0, &err);
    for (enum mesh_space space = IN_PICTURE; mesh && space <= IN_MASTER; space++) {
        g_autofree struct warp *warp = warp_of_mesh(mesh, space, (int[]){16, 12}, &err);
        require_finite_warp(warp);
    }
    return is_accepted(mesh, &err);
}

bool fuzz_venue(struct input input)
{
    struct error err = {0};
    struct venue *venue = venue_read(input_save(input, "input.cfg"), NULL, &err);
    if (!is_accepted(venue, &err))
        return false;
    struct scene scene = scene_default();
    patch_apply(&venue->settings, &scene);
    for (int i = 0; i < venue->output_count; i++) {
        struct channel channel = channel_in_whole(venue, i, venue->size[0], venue->size[1]);
        struct view views[2];
        for (int eye = channel_views(&channel, &scene, views); eye-- > 0;)
            REQUIRE(views[eye].width > 0 && views[eye].height > 0);
        require_finite_warp(venue->outputs[i].warp);
    }
    venue_unref(venue);
    return true;
}

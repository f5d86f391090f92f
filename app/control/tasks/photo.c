#include "control/tasks/photo.h"

#include "control/tasks/tasks.h"
#include "scene/placing.h"

#include <errno.h>

static const double HEADSET_FOV_DEG = 60;

/* From the wearer's head, in the direction in which they look, but upright. */
static struct camera wearers_camera(const struct picture_desc *seen)
{
    const struct transform *left = &seen->views[0].eye, *right = &seen->views[1].eye;
    struct transform head = transform_facing(vec3_scale(vec3_add(left->origin, right->origin), 0.5),
                                             vec3_add(left->axis[2], right->axis[2]));
    struct transform placement = transform_compose(transform_invert(head), camera_scene_to_room(&seen->scene.camera));
    struct camera camera = placing_camera(&seen->scene.camera, &placement);
    camera.projection = PROJECTION_PERSPECTIVE;
    camera.fov_deg = HEADSET_FOV_DEG;
    return camera;
}

bool command_snapshot(struct call *call, struct error *err)
{
    const struct presenter *presenter = call->stage->presenter;
    g_autofree char *folder = g_build_filename(g_get_user_data_dir(), "vitrine", "snapshots", NULL);
    if (g_mkdir_with_parents(folder, 0777) != 0)
        return error_set(err, "cannot make the folder %s: %s", folder, g_strerror(errno));
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *name = g_date_time_format(now, "%Y-%m-%d-%H%M%S-%f.png"),
                    *path = g_build_filename(folder, name, NULL);
    struct scene scene = call->stage->scene;
    if (presenter->has_picture && presenter_picture(presenter)->desc.is_in_headset)
        scene.camera = wearers_camera(&presenter_picture(presenter)->desc);
    return call->is_deferred = tasks_screenshot(call->stage, call->ticket, path, &scene, err);
}

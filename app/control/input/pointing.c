#include "control/input/pointing.h"

#include "base/text.h"
#include "control/editor/editor.h"
#include "control/wearer/wearer.h"
#include "scene/camera.h"
#include "scene/picking.h"

/* `x` and `y` run from 0 to 1, right and up. */
static struct pick_ray ray_in(const struct picture *picture, const struct view *view, double x, double y)
{
    vec3 place = vec3_of(view->left + x * (view->right - view->left), view->bottom + y * (view->top - view->bottom), 0);
    struct pick_ray ray = {.direction = vec3_of(0, 0, -1)};
    if (view_is_curved(view))
        view_curved_ray(view, place, &ray.origin, &ray.direction);
    else if (view->projection == PROJECTION_PARALLEL)
        ray.origin = place;
    else
        ray.direction = vec3_add(ray.direction, place);
    const struct subject *subject = picture->desc.subject;
    struct transform voxel_to_room = transform_compose(camera_scene_to_room(&picture->desc.scene.camera),
                                                       look_voxel_to_scene(&subject->desc.look, subject_cube(subject)));
    struct transform eye_to_voxel = transform_compose(transform_invert(voxel_to_room), view->eye);
    return (struct pick_ray){transform_point(&eye_to_voxel, ray.origin),
                             transform_direction(&eye_to_voxel, ray.direction)};
}

/* In a window that two eyes share, it is the ray of the eye that is pointed at. */
static struct pick_ray ray_in_picture(const struct picture *picture, double x, double y)
{
    const struct picture_desc *desc = &picture->desc;
    enum stereo stereo =
        desc->view_count == 2 && !desc->is_in_headset ? channel_stereo(&desc->channel, &desc->scene) : STEREO_OFF;
    if (stereo == STEREO_SIDE_BY_SIDE || stereo == STEREO_HALF_SIDE_BY_SIDE)
        return ray_in(picture, &desc->views[x >= 0.5], 2 * x - (x >= 0.5), y);
    if (stereo == STEREO_TOP_BOTTOM || stereo == STEREO_HALF_TOP_BOTTOM)
        return ray_in(picture, &desc->views[y < 0.5], x, 2 * y - (y >= 0.5));
    return ray_in(picture, &desc->views[0], x, y);
}

/* NULL unless the picture on display is of the scene's data. */
static const struct picture *current_picture(const struct stage *stage)
{
    const struct presenter *presenter = stage->presenter;
    const struct picture *picture = presenter->has_picture ? presenter_picture(presenter) : NULL;
    return picture && picture->desc.subject->desc.content == stage->content ? picture : NULL;
}

static bool place_cursor(struct scene *scene, const struct content *content, struct pick_ray ray)
{
    const struct layer *layer = content->layers[ROLE_FIRST];
    return picking_cursor(scene, layer->cube, content_scenery(content) ? NULL : layer->field, ray);
}

/* A stroke begins on the slice, or else in the first source on the line of sight, and then keeps its depth. */
static bool place_brush(struct scene *scene, const struct stage *stage, struct pick_ray ray)
{
    const struct cube *cube = stage->content->layers[ROLE_FIRST]->cube;
    if (editor_is_in_stroke(stage->editor))
        return picking_drag(scene, cube, ray);
    bool seeks_mask = scene->look.slice == SLICE_OFF && scene->hands_tool != HAND_TOOL_GROW;
    struct labels *labels = seeks_mask ? content_labels(stage->content) : NULL;
    bool is_placed = (labels && picking_masked(scene, cube, labels, ray)) || place_cursor(scene, stage->content, ray);
    labels_unref(labels);
    return is_placed;
}

static void use_brush(struct stage *stage, struct pick_ray ray, bool is_down)
{
    struct scene scene = stage->scene;
    if (!place_brush(&scene, stage, ray))
        return;
    stage_edit(stage, &scene);
    if (is_down)
        editor_drag(stage, vec3_from(scene.cursor));
}

void pointing_handle(struct stage *stage, const struct input_event *event)
{
    if (event->pointing == POINTING_CURSOR_END)
        editor_lift(stage);
    const struct picture *picture = current_picture(stage);
    if (!picture)
        return;
    const struct view *spectator = wearer_spectator_view(stage->presenter->wearer);
    const struct cube *cube = subject_cube(picture->desc.subject);
    struct pick_ray ray =
        spectator ? ray_in(picture, spectator, event->x, event->y) : ray_in_picture(picture, event->x, event->y);
    if (hand_tool_edits(stage->scene.hands_tool) &&
        (event->pointing == POINTING_CURSOR || event->pointing == POINTING_HOVER)) {
        use_brush(stage, ray, event->pointing == POINTING_CURSOR);
        return;
    }
    struct scene scene = stage->scene;
    if (event->pointing == POINTING_CURSOR && !place_cursor(&scene, stage->content, ray))
        cursor_hide(scene.cursor);
    else if (event->pointing == POINTING_SLICE)
        picking_slice(&scene.look, cube, ray, event->y);
    else if (event->pointing == POINTING_BOX)
        picking_box(&scene, cube, ray);
    else if (event->pointing == POINTING_BOX_END)
        cursor_crop(&scene, cube);
    stage_edit(stage, &scene);
}

bool command_point(struct call *call, struct error *err)
{
    struct stage *stage = call->stage;
    const struct picture *picture = current_picture(stage);
    double place[2] = {0.5, 0.5};
    for (int i = 0; i < call->count; i++)
        if (call->count != 2 || !number_parse(call->arguments[i], &place[i], NULL) || place[i] < 0 || place[i] > 1)
            return error_set(err,
                             "point takes nothing, or two numbers from 0 to 1: rightward and upward in the picture");
    if (!picture)
        return error_set(err, "there is no picture yet");
    struct scene scene = stage->scene;
    if (!place_cursor(&scene, stage->content, ray_in_picture(picture, place[0], place[1])))
        return error_set(err, "the cube is not at that place in the picture");
    stage_edit(stage, &scene);
    call->value = setting_json(setting_find("cursor", err), &scene);
    return true;
}

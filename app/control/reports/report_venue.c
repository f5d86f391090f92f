/* The parts of the status that tell of the room: the venue, and the parallax on its screens. */
#include "base/text.h"
#include "control/reports/report.h"
#include "control/venue_watch.h"
#include "scene/camera.h"
#include "scene/look.h"
#include "venue/staging.h"

static json_t *hundredths(double number)
{
    return number_json(round(100 * number) / 100);
}

static json_t *parallax_json(struct parallax parallax)
{
    return json_pack("{so so so}", "percent", hundredths(100 * parallax.share), "mm",
                     hundredths(1000 * parallax.metres), "degrees", hundredths(parallax.degrees));
}

static bool shows_stereo(const struct canvas *canvas)
{
    bool is_stereo = false;
    for (int i = 0; i < canvas->count; i++) {
        const struct picture_desc *desc = &canvas->pictures[i]->desc;
        is_stereo |= !desc->is_in_headset && channel_stereo(&desc->channel, &desc->scene) != STEREO_OFF;
    }
    return is_stereo;
}

/* Of the box that the crop leaves, in the picture on display. */
static json_t *depth_json(const struct presenter *presenter)
{
    if (!presenter->has_picture || !shows_stereo(&presenter->canvas) ||
        presenter_picture(presenter)->desc.subject->atlas)
        return json_null();
    const struct picture *picture = presenter_picture(presenter);
    const struct scene *scene = &picture->desc.scene;
    const struct cube *cube = subject_cube(picture->desc.subject);
    struct region crop = look_crop(&scene->look, cube);
    struct transform to_room =
        transform_compose(camera_scene_to_room(&scene->camera), look_voxel_to_scene(&scene->look, cube));
    vec3 corners[8];
    for (int i = 0; i < 8; i++) {
        for (int axis = 0; axis < 3; axis++)
            corners[i].at[axis] = crop.start[axis] + (i >> axis & 1) * crop.size[axis] - 0.5;
        corners[i] = transform_point(&to_room, corners[i]);
    }
    const struct scenery *scenery = content_scenery(picture->desc.subject->desc.content);
    struct depth_range range = staging_measure(picture->desc.channel.venue, scene, corners,
                                               scenery && scenery->star_count, output_eye_aspect(picture));
    return json_pack("{so so so}", "nearest", parallax_json(range.nearest), "farthest", parallax_json(range.farthest),
                     "eyes_mm", hundredths(1000 * range.eyes_m));
}

static json_t *venue_json(const struct stage *stage)
{
    const struct venue *venue = display_venue(stage->presenter->display);
    if (!venue)
        return json_null();
    json_t *outputs = json_array();
    for (int i = 0; i < venue->output_count; i++)
        json_array_append_new(outputs, text_json(venue->outputs[i].name));
    const char *fault = venue_watch_fault(stage->venue_watch);
    return json_pack("{so so so so}", "source", text_json(venue->source), "title", text_json(venue->title), "outputs",
                     outputs, "fault", fault ? text_json(fault) : json_null());
}

void report_add_venue(json_t *status, const struct stage *stage)
{
    json_object_set_new(status, "venue", venue_json(stage));
    json_object_set_new(status, "parallax", depth_json(stage->presenter));
}

#include "render/overlay/layout.h"

#include "scene/camera.h"
#include "scene/look.h"

enum { SMALLEST_TEXT = 9, EMS_ACROSS_PICTURE = 48, HEADSET_EM = 24 };

static const double HEADSET_HALF_TANGENT = 2;

static struct view window_view(const struct picture_desc *desc, enum stereo stereo)
{
    struct scene scene = desc->scene;
    struct view views[2];
    scene.stereo = stereo;
    camera_views(&scene, desc->views[0].width, desc->views[0].height, views);
    return views[0];
}

/* An upright frame at `origin` whose z points along `back`. */
static struct transform upright(vec3 origin, vec3 back)
{
    back = vec3_length(back) > 1e-6 ? vec3_normalize(back) : vec3_of(0, 0, 1);
    vec3 right = hypot(back.x, back.z) > 1e-6 ? vec3_normalize(vec3_of(back.z, 0, -back.x)) : vec3_of(1, 0, 0);
    return (struct transform){{right, vec3_cross(back, right), back}, origin};
}

/* From the head toward the cube, wherever the head is turned: looking around then never rearranges the labels. */
static struct view headset_view(const struct picture_desc *desc, vec3 cube_centre)
{
    vec3 head = vec3_scale(vec3_add(desc->views[0].eye.origin, desc->views[desc->view_count - 1].eye.origin), 0.5);
    double half = HEADSET_HALF_TANGENT;
    int side = (int)(2 * half * HEADSET_EM / radians(HEADSET_EM_DEG));
    struct view view = {.eye = upright(head, vec3_sub(head, cube_centre)), .width = side, .height = side};
    view.left = view.bottom = -half;
    view.right = view.top = half;
    return view;
}

static enum detail detail_of(const struct view *view)
{
    if (view->width >= 400 && view->height >= 340)
        return DETAIL_FULL;
    if (view->width >= 280 && view->height >= 220)
        return DETAIL_BRIEF;
    return view->width >= 40 && view->height >= 24 ? DETAIL_MODEL_LABEL : DETAIL_LINES;
}

struct layout layout_start(const struct picture_desc *desc)
{
    struct layout layout = {.desc = desc, .look = &desc->subject->desc.look, .cube = subject_cube(desc->subject)};
    struct transform scene_to_room = camera_scene_to_room(&desc->scene.camera);
    layout.crop = look_crop(layout.look, layout.cube);
    layout.voxel_to_room = transform_compose(scene_to_room, look_voxel_to_scene(layout.look, layout.cube));
    /* The same for either eye alone, so that pictures rendered apart make a pair. */
    layout.view = desc->is_in_headset ? headset_view(desc, scene_to_room.origin) : window_view(desc, STEREO_OFF);
    layout.lens = layout.eye_lens = lens_of(&layout.view);
    if (!desc->is_in_headset && desc->scene.stereo != STEREO_OFF) {
        struct view left = window_view(desc, STEREO_LEFT);
        layout.eye_lens = lens_of(&left);
    }
    layout.detail = detail_of(&layout.view);
    int fitting = MIN(layout.view.width, layout.view.height) / EMS_ACROSS_PICTURE;
    layout.em = desc->is_in_headset ? HEADSET_EM : MAX(fitting, SMALLEST_TEXT + 1 + (layout.detail == DETAIL_FULL));
    layout.small = (int)lround(0.87 * layout.em);
    return layout;
}

double layout_line_width(const struct layout *layout)
{
    const struct view *view = layout->desc->views;
    if (layout->desc->is_in_headset)
        return fmax(1.5, radians(0.08) * view->height / (view->top - view->bottom));
    return fmax(1, layout->em / 16.0);
}

struct sheet layout_sheet(const struct layout *layout, vec3 point)
{
    const struct view *view = &layout->view;
    struct spot spot = lens_project(&layout->lens, point);
    double pixel_m = spot.w * (view->top - view->bottom) / view->height;
    struct transform facing =
        layout->desc->is_in_headset ? upright(point, vec3_sub(view->eye.origin, point)) : view->eye;
    facing.origin = point;
    struct transform from_pixels = transform_scaling(vec3_of(pixel_m, pixel_m, 1), vec3_scale(spot.pixel, -pixel_m));
    return (struct sheet){layout->marks, layout->font, transform_compose(facing, from_pixels), true};
}

struct sheet layout_screen_sheet(const struct layout *layout, double distance_m)
{
    struct sheet sheet = layout_sheet(layout, vec3_of(0, 0, -distance_m));
    sheet.is_among_gas = false;
    return sheet;
}

struct sheet layout_standing_sheet(const struct layout *layout, double right_deg, double down_deg, double distance_m)
{
    double pixel_m = distance_m * radians(HEADSET_EM_DEG) / HEADSET_EM;
    struct transform ahead = transform_scaling(vec3_of(pixel_m, pixel_m, 1), vec3_of(0, 0, -distance_m));
    struct transform turn =
        transform_compose(transform_rotation(1, -radians(right_deg)), transform_rotation(0, -radians(down_deg)));
    return (struct sheet){layout->marks, layout->font, transform_compose(turn, ahead), false};
}

struct area layout_footprint(const struct layout *layout, struct area area, vec3 point)
{
    double parallax =
        2 * fabs(lens_project(&layout->eye_lens, point).pixel.x - lens_project(&layout->lens, point).pixel.x);
    area.width += 0.8 * layout->small + parallax * fabs(area.along.x);
    area.height += 0.6 * layout->small + parallax * fabs(area.along.y);
    return area;
}

bool layout_is_free(const struct layout *layout, const struct area *area)
{
    const vec3 half = point_of(layout->view.width / 2.0, layout->view.height / 2.0);
    for (int axis = 0; axis < 2; axis++)
        if (!(fabs(area->centre.at[axis] - half.at[axis]) + area_reach(area, point_of(!axis, axis)) <= half.at[axis]))
            return false;
    for (guint i = 0; i < layout->taken->len; i++)
        if (areas_overlap(area, &g_array_index(layout->taken, struct area, i)))
            return false;
    return true;
}

void layout_take(const struct layout *layout, struct area area)
{
    g_array_append_val(layout->taken, area);
}

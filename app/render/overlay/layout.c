#include "render/overlay/layout.h"

#include "scene/camera.h"
#include "scene/look.h"

enum { SMALLEST_TEXT = 9, EMS_ACROSS_PICTURE = 48, HEADSET_EM = 24 };

static const double STANDING_HALF_TANGENT = 2, HEADSET_EM_DEG = 1.15, DOME_EM_DEG = 1.5;
static const double HEADSET_ASIDE_DEG = 22, DOME_ASIDE_DEG = 32;
/* The altitudes between which a dome's audience reads at ease. */
static const double DOME_LOWEST_DEG = 10, DOME_LOWEST_PANEL_DEG = 25, DOME_HIGHEST_DEG = 45;

/* From the head toward the cube, wherever the head is turned: looking around then never rearranges the labels. */
static void stand(struct layout *layout, vec3 head, int em, double em_deg)
{
    vec3 cube_centre = camera_scene_to_room(&layout->desc->scene.camera).origin;
    double half = STANDING_HALF_TANGENT;
    int side = (int)(2 * half * em / radians(em_deg));
    layout->view =
        (struct view){.eye = transform_facing(head, vec3_sub(head, cube_centre)), .width = side, .height = side};
    layout->view.left = layout->view.bottom = -half;
    layout->view.right = layout->view.top = half;
    layout->lens = layout->eye_lens = lens_of(&layout->view);
    layout->stands = true;
    double field_deg = layout->desc->channel.venue ? layout->desc->scene.camera.dome_field_deg : 0;
    layout->aside_deg = layout->desc->is_in_headset ? HEADSET_ASIDE_DEG : fmax(DOME_ASIDE_DEG, field_deg / 2);
    layout->floor = transform_identity();
    layout->caption_deg = NAN;
    layout->detail = em_deg < 2.4   ? DETAIL_FULL
                     : em_deg < 3.6 ? DETAIL_BRIEF
                     : em_deg < 9   ? DETAIL_MODEL_LABEL
                                    : DETAIL_LINES;
    layout->em = em;
    layout->em_deg = em_deg;
}

/* A narrow or truncated fisheye ends above the horizon. */
static double lowest_legible_deg(const struct layout *layout, const struct view *dome)
{
    struct sight lens = lens_of(dome);
    int altitude_deg = (int)DOME_LOWEST_DEG;
    while (altitude_deg < 90 &&
           !lens_shows(&lens, layout_standing_sheet(layout, 0, altitude_deg - 5, CAMERA_FOCUS_M).to_room.origin))
        altitude_deg++;
    return altitude_deg;
}

static void stand_in_curve(struct layout *layout, const struct view *view)
{
    double pixels_per_deg = radians(view->height / (view->top - view->bottom));
    int em = MAX(SMALLEST_TEXT, (int)lround(DOME_EM_DEG * pixels_per_deg));
    stand(layout, view->eye.origin, em, fmin(em / pixels_per_deg, 10));
    vec3 up = transform_direction(&view->eye, view->curve.zenith),
         back = vec3_normalize(vec3_cross(vec3_of(1, 0, 0), up));
    double scale = view->curve.convergence > 0 ? 1 / (view->curve.convergence * CAMERA_FOCUS_M) : 1;
    layout->floor = transform_compose((struct transform){{vec3_cross(up, back), up, back}, view->eye.origin},
                                      transform_scaling(vec3_of(scale, scale, scale), vec3_of(0, 0, 0)));
    if (view->projection != PROJECTION_FISHEYE)
        return;
    layout->caption_deg = lowest_legible_deg(layout, view);
    double forward_deg = degrees_of(atan2(-up.z, up.y));
    layout->panel_deg =
        CLAMP(forward_deg, DOME_LOWEST_PANEL_DEG, DOME_HIGHEST_DEG) + layout->caption_deg - DOME_LOWEST_DEG;
}

static enum detail detail_of(const struct view *view)
{
    if (view->width >= 400 && view->height >= 340)
        return DETAIL_FULL;
    if (view->width >= 280 && view->height >= 220)
        return DETAIL_BRIEF;
    return view->width >= 40 && view->height >= 24 ? DETAIL_MODEL_LABEL : DETAIL_LINES;
}

static void fit_window(struct layout *layout, const struct view *view)
{
    layout->view = *view;
    layout->lens = layout->eye_lens = lens_of(view);
    if (layout->desc->scene.stereo != STEREO_OFF) {
        struct view left = channel_front_view(&layout->desc->channel, &layout->desc->scene, -1);
        layout->eye_lens = lens_of(&left);
    }
    layout->detail = detail_of(view);
    int fitting = MIN(view->width, view->height) / EMS_ACROSS_PICTURE;
    layout->em = MAX(fitting, SMALLEST_TEXT + 1 + (layout->detail == DETAIL_FULL));
}

/* Radians at the middle of the picture, or metres for parallel rays. */
static double pixel_size(const struct view *view)
{
    return (view->top - view->bottom) / view->height;
}

struct layout layout_start(const struct picture_desc *desc)
{
    struct layout layout = {.desc = desc, .look = &desc->subject->desc.look, .cube = subject_cube(desc->subject)};
    struct transform scene_to_room = camera_scene_to_room(&desc->scene.camera);
    layout.crop = look_crop(layout.look, layout.cube);
    layout.voxel_to_room = transform_compose(scene_to_room, look_voxel_to_scene(layout.look, layout.cube));
    /* The same for either eye alone, so that pictures rendered apart make a pair. */
    struct view audience = channel_front_view(&desc->channel, &desc->scene, 0);
    if (desc->is_in_headset)
        stand(&layout,
              vec3_scale(vec3_add(desc->views[0].eye.origin, desc->views[desc->view_count - 1].eye.origin), 0.5),
              HEADSET_EM, HEADSET_EM_DEG);
    else if (view_is_curved(&audience))
        stand_in_curve(&layout, &audience);
    else
        fit_window(&layout, &audience);
    /* A screen beside the front wall is at another distance, but its pixels are much the same size. */
    bool is_wall = desc->channel.venue && !desc->channel.venue->is_dome;
    layout.magnification = is_wall ? channel_samples(&desc->channel) : pixel_size(&audience) / pixel_size(desc->views);
    layout.small = (int)lround(0.87 * layout.em);
    return layout;
}

double layout_line_width(const struct layout *layout)
{
    if (layout->desc->is_in_headset)
        return fmax(1.5, radians(0.08) / pixel_size(layout->desc->views));
    return fmax(1, fmax(1, layout->em / 16.0) * layout->magnification);
}

struct sheet layout_sheet(const struct layout *layout, vec3 point)
{
    const struct view *view = &layout->view;
    struct spot spot = lens_project(&layout->lens, point);
    double pixel_m = spot.w * pixel_size(view);
    struct transform facing = layout->stands ? transform_facing(point, vec3_sub(view->eye.origin, point)) : view->eye;
    facing.origin = point;
    struct transform from_pixels = transform_scaling(vec3_of(pixel_m, pixel_m, 1), vec3_scale(spot.pixel, -pixel_m));
    return (struct sheet){layout->marks, layout->font, transform_compose(facing, from_pixels), true};
}

struct sheet layout_facing_sheet(const struct layout *layout, vec3 point)
{
    /* A venue may have screens beside the viewer, where a sheet parallel to the front would be seen edge on. */
    if (!layout->stands && !layout->desc->channel.venue) {
        struct sheet sheet = layout_sheet(layout, point);
        sheet.to_room.origin = point;
        return sheet;
    }
    vec3 to_head = vec3_sub(layout->view.eye.origin, point);
    double pixel_m =
        vec3_length(to_head) * (layout->stands ? radians(layout->em_deg) / layout->em : pixel_size(&layout->view));
    struct transform from_pixels = transform_scaling(vec3_of(pixel_m, pixel_m, 1), vec3_of(0, 0, 0));
    return (struct sheet){layout->marks, layout->font, transform_compose(transform_facing(point, to_head), from_pixels),
                          true};
}

struct sheet layout_screen_sheet(const struct layout *layout, double distance_m)
{
    struct sheet sheet = layout_sheet(layout, vec3_of(0, 0, -distance_m));
    sheet.is_among_gas = false;
    return sheet;
}

struct sheet layout_standing_sheet(const struct layout *layout, double right_deg, double up_deg, double distance_m)
{
    double pixel_m = distance_m * radians(layout->em_deg) / layout->em;
    struct transform ahead = transform_scaling(vec3_of(pixel_m, pixel_m, 1), vec3_of(0, 0, -distance_m));
    struct transform turn =
        transform_compose(transform_rotation(1, -radians(right_deg)), transform_rotation(0, radians(up_deg)));
    return (struct sheet){layout->marks, layout->font, transform_compose(layout->floor, transform_compose(turn, ahead)),
                          layout->desc->is_in_headset};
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

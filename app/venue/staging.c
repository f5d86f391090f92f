#include "venue/staging.h"

#include "scene/camera.h"
#include "scene/stereo.h"

enum { MOST_PIXELS = 1 << 20 };

/* In stereo, gas within this share of the way to the screen is more than half faded. */
static const double NEAREST_SEEN = 2.0 / 15;
/* In the room: how far before the target a caption stands, and the least distance to the front that is reckoned with.
 */
static const double CAPTION_AHEAD_M = 0.3, NEAREST_FRONT_M = 0.2;
static const double NARROWEST_FOV_DEG = 40;
/* A small child's eyes are this far apart, so no more parallax than this makes anybody's diverge. */
static const double NARROWEST_EYES_M = 0.05;

/* The viewer, in the room. */
struct head {
    vec3 position, right;
    double screen_m; /* from there to the front wall or the dome */
    double scale;    /* the room's metres for each of the venue's */
    struct transform venue_to_room;
};

struct camera staging_camera(const struct venue *venue, struct camera camera)
{
    double narrowest_deg = !venue ? 0 : venue->is_dome ? camera.dome_field_deg : NARROWEST_FOV_DEG;
    if (camera.fov_deg < narrowest_deg) {
        camera.distance *= tan(radians(camera.fov_deg) / 2) / tan(radians(narrowest_deg) / 2);
        camera.fov_deg = narrowest_deg;
    }
    return camera;
}

static struct head head_in_dome(double radius_m)
{
    return (struct head){.right = vec3_of(1, 0, 0), .screen_m = CAMERA_FOCUS_M, .scale = CAMERA_FOCUS_M / radius_m};
}

static struct head head_at_wall(const struct venue *venue, const struct scene *scene, bool is_tracked)
{
    const struct screen *front = &venue->front;
    double scale = CAMERA_FOCUS_M * fmax(1 / screen_distance_m(front, venue->viewer),
                                         2 * tan(radians(scene->camera.fov_deg) / 2) / front->height_m);
    struct transform stage = front->frame;
    stage.origin = screen_point(front, 0.5, 0.5);
    struct head head = {.scale = scale, .right = vec3_of(1, 0, 0)};
    head.venue_to_room = transform_compose(
        transform_scaling(vec3_of(scale, scale, scale), vec3_of(0, 0, -CAMERA_FOCUS_M)), transform_invert(stage));
    const double *tracked = scene->viewer.position;
    head.position =
        transform_point(&head.venue_to_room, is_tracked && !isnan(*tracked) ? vec3_from(tracked) : venue->viewer);
    head.screen_m = fmax(head.position.z + CAMERA_FOCUS_M, NEAREST_FRONT_M);
    double heading = is_tracked ? radians(scene->viewer.heading_deg) : 0;
    head.right = vec3_of(cos(heading), 0, sin(heading));
    return head;
}

static struct head head_of(const struct venue *venue, const struct scene *scene, bool is_tracked)
{
    return venue->is_dome ? head_in_dome(venue->dome_radius_m) : head_at_wall(venue, scene, is_tracked);
}

/* As a share of the eyes' separation. */
static double parallax_at(const struct head *head, double depth_m)
{
    return 1 - 1 / fmax(depth_m / head->screen_m, NEAREST_SEEN);
}

/* In the venue's metres. The budget is spent on the sphere around the cube, so it holds still while the cube turns. */
static double eyes_in_use_m(const struct venue *venue, const struct scene *scene, const struct head *head)
{
    if (isnan(scene->stereo_budget_deg))
        return scene->viewer.eyes_m;
    vec3 centre = camera_scene_to_room(&scene->camera).origin;
    double radius_m = hypot(M_SQRT2, scene->look.depth) / 2 * CAMERA_FOCUS_M / scene->camera.distance;
    double depth_m = venue->is_dome ? vec3_length(centre) : head->position.z - centre.z;
    double before = -parallax_at(head, fmin(depth_m - radius_m, head->screen_m - CAPTION_AHEAD_M));
    double behind = parallax_at(head, depth_m + radius_m);
    double allowed_m = head->screen_m / head->scale * tan(radians(scene->stereo_budget_deg));
    return fmin(scene->viewer.eyes_m,
                fmin(allowed_m / fmax(before, 1e-9), fmin(allowed_m, NARROWEST_EYES_M) / fmax(behind, 1e-9)));
}

static double eye_offset_m(const struct venue *venue, const struct scene *scene, const struct head *head, int side)
{
    return side * head->scale * eyes_in_use_m(venue, scene, head) / 2;
}

static struct view wall_view(const struct venue *venue, struct screen screen, const struct scene *scene, int side,
                             bool is_tracked)
{
    struct head head = head_at_wall(venue, scene, is_tracked);
    screen.frame = transform_compose(head.venue_to_room, screen.frame);
    for (int axis = 0; axis < 3; axis++)
        screen.frame.axis[axis] = vec3_normalize(screen.frame.axis[axis]);
    screen.width_m *= head.scale;
    screen.height_m *= head.scale;
    return screen_view(&screen,
                       vec3_add(head.position, vec3_scale(head.right, eye_offset_m(venue, scene, &head, side))));
}

/* Gas fades by its depth in the eye's frame. With every screen at one depth, neighbours fade alike along their seam. */
static void put_screen_at_focus(struct view *view, double width_m)
{
    double distance_m = width_m / (view->right - view->left);
    for (int axis = 0; axis < 3; axis++)
        view->eye.axis[axis] = vec3_scale(view->eye.axis[axis], distance_m / CAMERA_FOCUS_M);
}

static struct fisheye_desc describe_dome(const struct venue *venue, const struct scene *scene, int side)
{
    struct head head = head_in_dome(venue->dome_radius_m);
    struct fisheye_desc dome = venue->dome;
    dome.eye = (struct curved_eye){.offset_m = eye_offset_m(venue, scene, &head, side), .meet_m = CAMERA_FOCUS_M};
    dome.focus_deg = scene->camera.dome_focus_deg;
    return dome;
}

static struct view master_view(struct fisheye_desc dome, int side_pixels)
{
    dome.cut_top = dome.cut_bottom = 0;
    return view_fisheye(&dome, side_pixels, side_pixels);
}

/* One shear of the whole room serves every projector, so their pictures agree where they overlap. It leaves no
 * parallax in the plane that touches the dome at the target. */
static struct view frustum_view(const struct output *output, struct fisheye_desc dome)
{
    double offset_m = dome.eye.offset_m;
    struct transform shear = transform_shift(vec3_of(offset_m, 0, 0));
    shear.axis[2].x = offset_m / CAMERA_FOCUS_M;
    struct view view = output->frustum;
    view.eye = transform_compose(shear, transform_compose(master_view(dome, 1).eye, view.eye));
    return view;
}

struct view staging_view(const struct venue *venue, const struct output *output, const struct scene *scene, int side,
                         const int shape[2])
{
    struct view view;
    if (output->kind == OUTPUT_SCREEN) {
        view = wall_view(venue, output->screen, scene, side, true);
        put_screen_at_focus(&view, output->screen.width_m * head_at_wall(venue, scene, true).scale);
    } else {
        struct fisheye_desc dome = describe_dome(venue, scene, side);
        if (output->kind == OUTPUT_MESH)
            return master_view(dome, shape[1]);
        view = output->kind == OUTPUT_FRUSTUM   ? frustum_view(output, dome)
               : output->kind == OUTPUT_FISHEYE ? view_fisheye(&dome, shape[0], shape[1])
                                                : view_equirectangular(&dome.eye, shape[0], shape[1]);
    }
    view.width = shape[0];
    view.height = shape[1];
    return view;
}

struct view staging_front_view(const struct venue *venue, const struct scene *scene, int side, int rows)
{
    if (venue->is_dome)
        return master_view(describe_dome(venue, scene, side), rows);
    struct view view = wall_view(venue, venue->front, scene, side, false);
    view.height = rows;
    view.width = (int)fmin(fmax(round(rows * venue->front.width_m / venue->front.height_m), 1), MOST_PIXELS);
    return view;
}

int staging_front_rows(const struct venue *venue, const struct output *output, const int shape[2])
{
    int usual[2];
    stereo_eye_shape(output->stereo, output->size[0], output->size[1], usual);
    return (int)fmin(fmax(round(venue->front_rows * shape[1] / usual[1]), 1), MOST_PIXELS);
}

static struct parallax parallax_of(const struct head *head, double eyes_m, double width_m, double depth_m)
{
    double room_m = eyes_m * parallax_at(head, depth_m), real_m = room_m / head->scale;
    return (struct parallax){room_m / width_m, real_m, degrees_of(atan(real_m / (head->screen_m / head->scale)))};
}

/* From the room's origin to the nearest point of a box whose corner i lies at the far end of axis a if bit a is set. */
static double gap_to_box(const vec3 corners[8])
{
    vec3 nearest = corners[0];
    for (int axis = 0; axis < 3; axis++) {
        vec3 edge = vec3_sub(corners[1 << axis], corners[0]);
        nearest =
            vec3_add(nearest, vec3_scale(edge, fmin(fmax(-vec3_dot(corners[0], edge) / vec3_dot(edge, edge), 0), 1)));
    }
    return vec3_length(nearest);
}

struct depth_range staging_measure(const struct venue *venue, const struct scene *scene, const vec3 corners[8],
                                   bool has_stars, double aspect)
{
    struct head head = venue ? head_of(venue, scene, true) : head_in_dome(NAN);
    bool is_curved = venue ? venue->is_dome : projection_is_curved(scene->camera.projection);
    double nearest_m = is_curved ? gap_to_box(corners) : INFINITY, farthest_m = has_stars ? INFINITY : 0;
    for (int i = 0; i < 8; i++) {
        double depth_m = is_curved ? vec3_length(corners[i]) : head.position.z - corners[i].z;
        nearest_m = fmin(nearest_m, depth_m);
        farthest_m = fmax(farthest_m, depth_m);
    }
    double real_m = venue ? eyes_in_use_m(venue, scene, &head) : NAN;
    double eyes_m = venue ? real_m * head.scale : scene->stereo_separation * CAMERA_FOCUS_M;
    double width_m = is_curved ? 2 * CAMERA_FOCUS_M
                     : venue   ? venue->front.width_m * head.scale
                               : 2 * CAMERA_FOCUS_M * tan(radians(scene->camera.fov_deg) / 2) * aspect;
    return (struct depth_range){parallax_of(&head, eyes_m, width_m, nearest_m),
                                parallax_of(&head, eyes_m, width_m, farthest_m), real_m};
}

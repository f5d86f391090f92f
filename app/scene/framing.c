#include "scene/framing.h"

#include "scene/look.h"

/* On each side of a source: a share of its size, and at least so many voxels. The sky gets more, for sidelobes. */
static const double MARGIN_SHARE[3] = {0.4, 0.4, 0.25};
static const int LEAST_MARGIN[3] = {6, 6, 4};
/* A crop's spectral side over its longer sky side. Beyond these, a source is a needle or a pancake. */
static const double SHALLOWEST = 0.6, DEEPEST = 1.4;
/* In radii of the crop. It leaves room for the axes and the card. */
static const double DISTANCE = 3.3, USUAL_FOV_DEG = 40;
/* In the camera's distance: how far from the middle of the picture a flight's goal may start. */
static const double FARTHEST_OFF_CENTRE = 0.3;

bool framing_sets(const struct setting *setting)
{
    return setting->offset == offsetof(struct scene, look.depth) ||
           setting->offset == offsetof(struct scene, camera.target) ||
           setting->offset == offsetof(struct scene, camera.distance);
}

static vec3 crop_sides(const struct look *look, const struct cube *cube)
{
    struct region crop = look_crop(look, cube);
    struct transform to_scene = look_voxel_to_scene(look, cube);
    vec3 sides;
    for (int axis = 0; axis < 3; axis++)
        sides.at[axis] = fabs(to_scene.axis[axis].at[axis]) * crop.size[axis];
    return sides;
}

void framing_crop(struct look *look, const struct cube *cube, const struct region *bounds, double field_depth)
{
    for (int axis = 0; axis < 3; axis++) {
        double margin = fmax(LEAST_MARGIN[axis], ceil(MARGIN_SHARE[axis] * bounds->size[axis]));
        look->crop[axis][0] = fmax(0, bounds->start[axis] - margin);
        look->crop[axis][1] = fmin(cube->shape[axis], bounds->start[axis] + bounds->size[axis] + margin) - 1;
    }
    look->focus = TOGGLE_ON;
    look->depth = field_depth;
    vec3 sides = crop_sides(look, cube);
    double shape = sides.z / fmax(sides.x, sides.y);
    look->depth = CLAMP(field_depth * (CLAMP(shape, SHALLOWEST, DEEPEST) / shape), 0.001, 1000);
}

void framing_aim(struct camera *camera, const struct look *look, const struct cube *cube, bool heeds_fov)
{
    struct region crop = look_crop(look, cube);
    struct transform to_scene = look_voxel_to_scene(look, cube);
    vec3 target = transform_point(&to_scene, region_middle(&crop));
    memcpy(camera->target, target.at, sizeof camera->target);
    bool is_flat = heeds_fov && !projection_is_curved(camera->projection);
    double zoom = is_flat ? tan(radians(USUAL_FOV_DEG) / 2) / tan(radians(camera->fov_deg) / 2) : 1;
    camera->distance = CLAMP(DISTANCE * zoom * vec3_length(crop_sides(look, cube)) / 2, 1e-4, 1000);
}

void framing_depart(struct camera *camera, const struct camera *goal)
{
    vec3 offset = vec3_sub(vec3_from(camera->target), vec3_from(goal->target));
    if (vec3_length(offset) <= FARTHEST_OFF_CENTRE * camera->distance)
        return;
    camera->distance = fmin(fmax(camera->distance, 2 * goal->distance), 1000);
    double share = fmin(1, FARTHEST_OFF_CENTRE * camera->distance / vec3_length(offset));
    for (int axis = 0; axis < 3; axis++)
        camera->target[axis] = goal->target[axis] + share * offset.at[axis];
}

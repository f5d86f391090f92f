#include "scene/picking.h"

/* Nearer its axis than this, the mouse would throw the slice about. */
static const double LEAST_SLIDING_DEG = 15;

static vec3 point_at(struct pick_ray ray, double along)
{
    return vec3_add(ray.origin, vec3_scale(ray.direction, along));
}

static bool find_span(struct pick_ray ray, const struct region *region, double span[2])
{
    struct bounds bounds = region_bounds(region, NULL);
    return bounds_ray_span(&bounds, ray.origin, ray.direction, span);
}

static double crossing(struct pick_ray ray, struct plane plane)
{
    return (plane.offset - vec3_dot(plane.normal, ray.origin)) / vec3_dot(plane.normal, ray.direction);
}

static float stored_at(const struct field *field, vec3 point)
{
    size_t index = 0;
    for (int axis = 2; axis >= 0; axis--) {
        int texel = (int)floor((point.at[axis] + 0.5 - field->region.start[axis]) / field->bin[axis]);
        index = index * (size_t)field->shape[axis] + (size_t)CLAMP(texel, 0, field->shape[axis] - 1);
    }
    return half_to_float(field->halves[index]);
}

static vec3 brightest(const struct look *look, const struct field *field, struct pick_ray ray, const double span[2])
{
    double sign = look->transfer == TRANSFER_MIN ? -look_sign(look) : look_sign(look);
    int samples = 1 + (int)(2 * (span[1] - span[0]) * vec3_length(ray.direction));
    double highest = -INFINITY;
    vec3 best = point_at(ray, (span[0] + span[1]) / 2);
    for (int i = 0; i < samples; i++) {
        vec3 point = point_at(ray, span[0] + (span[1] - span[0]) * (i + 0.5) / samples);
        double value = sign * stored_at(field, point);
        if (value > highest) {
            highest = value;
            best = point;
        }
    }
    return vec3_of(floor(best.x + 0.5), floor(best.y + 0.5), floor(best.z + 0.5));
}

bool picking_cursor(struct scene *scene, const struct cube *cube, const struct field *field, struct pick_ray ray)
{
    const struct look *look = &scene->look;
    struct region crop = look_crop(look, cube);
    double span[2];
    if (!find_span(ray, &crop, span))
        return false;
    double along = look->slice == SLICE_OFF ? NAN : crossing(ray, look_slice_plane(look, cube));
    vec3 point = along >= span[0] && along <= span[1] ? point_at(ray, along)
                 : field                              ? brightest(look, field, ray, span)
                                                      : point_at(ray, (span[0] + span[1]) / 2);
    cursor_put(scene->cursor, point, &crop);
    return true;
}

bool picking_masked(struct scene *scene, const struct cube *cube, const struct labels *labels, struct pick_ray ray)
{
    struct region crop = look_crop(&scene->look, cube);
    double span[2], step = 0.25 / vec3_length(ray.direction), first = 0, last = 0;
    if (!find_span(ray, &crop, span))
        return false;
    int64_t found = 0;
    for (int i = 0; span[0] + (i + 0.5) * step < span[1]; i++) {
        double along = span[0] + (i + 0.5) * step;
        int voxel[3];
        int64_t id = cursor_voxel(point_at(ray, along).at, cube, voxel) ? labels_at(labels, voxel) : 0;
        if (found && id != found)
            break;
        first = found ? first : along;
        last = along;
        found = id;
    }
    if (found)
        cursor_put(scene->cursor, point_at(ray, (first + last) / 2), &crop);
    return found != 0;
}

bool picking_drag(struct scene *scene, const struct cube *cube, struct pick_ray ray)
{
    const struct look *look = &scene->look;
    struct transform to_scene = look_voxel_to_scene(look, cube);
    /* The map only scales each axis, so applying it twice gives the normal of what is square to the ray in the scene.
     */
    struct plane plane = {transform_direction(&to_scene, transform_direction(&to_scene, ray.direction)), 0};
    plane.offset = vec3_dot(plane.normal, vec3_from(scene->cursor));
    double span[2], along = crossing(ray, look->slice == SLICE_OFF ? plane : look_slice_plane(look, cube));
    struct region crop = look_crop(look, cube);
    if (!find_span(ray, &crop, span) || !(along >= span[0] && along <= span[1]))
        return false;
    cursor_put(scene->cursor, point_at(ray, along), &crop);
    return true;
}

void picking_box(struct scene *scene, const struct cube *cube, struct pick_ray ray)
{
    struct region crop = look_crop(&scene->look, cube), whole = cube_region(cube);
    crop = region_voxels(&crop) ? crop : whole;
    struct transform voxel_to_scene = look_voxel_to_scene(&scene->look, cube);
    vec3 middle = region_middle(&crop), sight = transform_direction(&voxel_to_scene, vec3_sub(middle, ray.origin));
    int axis = fabs(sight.x) > fabs(sight.y) ? 0 : 1;
    axis = fabs(sight.z) >= fabs(sight.at[axis]) ? 2 : axis;
    struct plane plane = {.offset = middle.at[axis]};
    plane.normal.at[axis] = 1;
    double along = crossing(ray, plane);
    if (!(along > 0 && isfinite(along)))
        return;
    vec3 corner = point_at(ray, along);
    corner.at[axis] = crop.start[axis];
    if (isnan(*scene->cursor_anchor))
        cursor_put(scene->cursor_anchor, corner, &whole);
    corner.at[axis] += crop.size[axis] - 1;
    cursor_put(scene->cursor, corner, &whole);
}

void picking_slice(struct look *look, const struct cube *cube, struct pick_ray ray, double fallback)
{
    look->slice = look->slice == SLICE_OFF ? SLICE_CHANNEL : look->slice;
    struct transform to_scene = look_voxel_to_scene(look, cube), to_voxel = transform_invert(to_scene);
    /* Both maps only scale each axis, so the inverse serves for a normal. */
    vec3 axis = vec3_normalize(transform_direction(&to_voxel, look_slice_plane(look, cube).normal));
    vec3 origin = transform_point(&to_scene, ray.origin),
         sight = vec3_normalize(transform_direction(&to_scene, ray.direction));
    double cosine = vec3_dot(axis, sight);
    if (fabs(vec3_dot(axis, vec3_normalize(origin))) > cos(radians(LEAST_SLIDING_DEG)) || fabs(cosine) > 0.9999) {
        look->slice_position = CLAMP(fallback, 0, 1);
        return;
    }
    double along = (vec3_dot(origin, axis) - cosine * vec3_dot(origin, sight)) / (1 - cosine * cosine);
    look_move_slice(look, cube, transform_point(&to_voxel, vec3_scale(axis, along)));
}

#include "render/detail.h"

#include "render/sight.h"
#include "render/volume/volume.h"
#include "scene/look.h"

static const double VISIBLE_TEXEL_PIXELS = 3;

/* An overview, the detail on display, the next one and a streamed region are held at once. */
static size_t budget_voxels(const struct content *content)
{
    return MIN(content_budget_voxels(content) / 6, BRICK_TEXELS / 2);
}

struct tiling detail_tiling(const struct content *content, const struct region *crop)
{
    return tiling_plan(crop->size, BRICK_HALO, BRICK_SIDE - 2 * BRICK_HALO, budget_voxels(content));
}

/* As near to a cube as the crop allows. */
static void choose_size(const struct region *crop, size_t voxels, struct region *detail)
{
    *detail = *crop;
    for (int side = MAX(crop->size[0], MAX(crop->size[1], crop->size[2])); region_voxels(detail) > voxels;
         side -= 1 + side / 64)
        for (int axis = 0; axis < 3; axis++)
            detail->size[axis] = MIN(crop->size[axis], side);
}

static bool is_near(const struct region *a, const struct region *b)
{
    for (int axis = 0; axis < 3; axis++)
        if (a->size[axis] != b->size[axis] || abs(a->start[axis] - b->start[axis]) > a->size[axis] / 4)
            return false;
    return true;
}

/* How far along the line of sight the crop box begins, or comes closest if the line misses it. */
static double path_to(const struct bounds *bounds, vec3 eye, vec3 ahead)
{
    double path = 0;
    for (int axis = 0; axis < 3; axis++)
        if (fabs(ahead.at[axis]) > 1e-3)
            path = fmax(path,
                        ((ahead.at[axis] > 0 ? bounds->low : bounds->high).at[axis] - eye.at[axis]) / ahead.at[axis]);
    return path;
}

struct region detail_choose(const struct content *content, const struct look *look, const struct view *view,
                            struct transform scene_to_room, const struct region *current)
{
    const struct layer *first = content->layers[ROLE_FIRST];
    struct region crop = look_crop(look, first->cube), detail;
    if (!content_is_overview(content) || !region_voxels(&crop))
        return (struct region){0};
    if (region_voxels(&crop) <= budget_voxels(content))
        return crop;
    if (!view)
        return (struct region){0};

    struct sight sight = sight_of(view, transform_compose(scene_to_room, look_voxel_to_scene(look, first->cube)));
    vec3 ahead = vec3_normalize(sight.ahead);
    struct bounds bounds = region_bounds(&crop, NULL);
    choose_size(&crop, budget_voxels(content), &detail);
    double path = path_to(&bounds, sight.eye, ahead) + 0.4 * cbrt((double)region_voxels(&detail));
    double texel_pixels = 0;
    for (int axis = 0; axis < 3; axis++) {
        double start = sight.eye.at[axis] + path * ahead.at[axis] - detail.size[axis] / 2.0;
        detail.start[axis] =
            (int)CLAMP(start, crop.start[axis], crop.start[axis] + crop.size[axis] - detail.size[axis]);
        if (first->field->bin[axis] > 1)
            texel_pixels = fmax(texel_pixels, first->field->bin[axis] * sight_pixels_per_texel(&sight, axis, path));
    }
    bool keeps = is_near(&detail, current);
    if (texel_pixels < VISIBLE_TEXEL_PIXELS * (keeps ? 0.7 : 1))
        return (struct region){0};
    return keeps ? *current : detail;
}

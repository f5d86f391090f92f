#include "render/scenery/rows.h"

enum { CURVE_BITS = 21 };

struct fine_point fine_point_of(vec3 point)
{
    struct fine_point fine;
    for (int axis = 0; axis < 3; axis++) {
        volatile float coarse = (float)point.at[axis]; /* or GCC 12's vectoriser drops the rounding */
        fine.coarse[axis] = coarse;
        fine.rest[axis] = (float)(point.at[axis] - coarse);
    }
    return fine;
}

static struct volume_row row_of_volume(const struct scenery_volume *volume, size_t first_word)
{
    struct volume_row row = {.scale = (float)volume->scale,
                             .first_word = (int32_t)first_word,
                             .is_aerosol = (float)(volume->medium == MEDIUM_AEROSOL),
                             .anisotropy = (float)volume->anisotropy};
    struct transform to_voxel = transform_invert(volume->voxel_to_scene);
    struct fine_point origin = fine_point_of(volume->voxel_to_scene.origin);
    for (int axis = 0; axis < 3; axis++) {
        for (int i = 0; i < 3; i++)
            row.axes[axis].to_voxel[i] = (float)to_voxel.axis[axis].at[i];
        row.axes[axis].coarse_origin = origin.coarse[axis];
        row.rest_of_origin[axis] = origin.rest[axis];
        row.shape[axis] = volume->shape[axis];
    }
    return row;
}

static struct star_row row_of_star(const struct scenery_star *star)
{
    struct star_row row = {.magnitude = (float)star->magnitude};
    struct fine_point position = fine_point_of(star->position);
    for (int axis = 0; axis < 3; axis++) {
        row.coarse[axis] = position.coarse[axis];
        row.rest[axis] = position.rest[axis];
        row.color[axis] = (float)star->color.at[axis];
    }
    return row;
}

struct volume_row *rows_of_volumes(const struct scenery *scenery, const struct pages *pages)
{
    struct volume_row *rows = g_new(struct volume_row, scenery->volume_count);
    for (size_t i = 0; i < scenery->volume_count; i++)
        rows[i] = row_of_volume(&scenery->volumes[i], pages->first_words[i]);
    return rows;
}

struct ranked_star {
    uint64_t rank;
    const struct scenery_star *star;
};

/* Its place along Morton's curve through a cube around the origin. */
static uint64_t rank_of(vec3 position, double reach)
{
    uint64_t rank = 0;
    for (int axis = 0; axis < 3; axis++) {
        uint64_t cell = (uint64_t)((0.5 + 0.5 * position.at[axis] / reach) * ((1 << CURVE_BITS) - 1));
        for (int bit = 0; bit < CURVE_BITS; bit++)
            rank |= (cell >> bit & 1) << (3 * bit + axis);
    }
    return rank;
}

static int compare_stars(const void *a, const void *b)
{
    const struct ranked_star *first = a, *second = b;
    if (first->rank == second->rank)
        return (first->star > second->star) - (first->star < second->star);
    return first->rank > second->rank ? 1 : -1;
}

struct star_row *rows_of_stars(const struct scenery *scenery)
{
    size_t count = scenery->star_count;
    if (!count)
        return NULL;
    double reach = 1e-30;
    for (size_t i = 0; i < count; i++)
        reach = fmax(reach, vec3_length(scenery->stars[i].position));
    g_autofree struct ranked_star *ranked = g_new(struct ranked_star, count);
    for (size_t i = 0; i < count; i++)
        ranked[i] = (struct ranked_star){rank_of(scenery->stars[i].position, reach), &scenery->stars[i]};
    qsort(ranked, count, sizeof *ranked, compare_stars);
    struct star_row *rows = g_new(struct star_row, count);
    for (size_t i = 0; i < count; i++)
        rows[i] = row_of_star(ranked[i].star);
    return rows;
}

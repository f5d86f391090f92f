#include "cube/smooth.h"

#include "cube/kernel.h"
#include "cube/world/parts.h"

struct smoother {
    struct cube *source;
    int reach[3];
    double weights[3][KERNEL_MAX_REACH + 1];
};

/* The planes that one read works in. */
struct work {
    const struct smoother *smoother;
    struct region region, padded;
    size_t padded_area;
    float *input;
    float *sums[2]; /* a padded plane each: of values, and of the weights of those that are not blank */
    float *row;     /* padded in full, with zeros beyond the cube */
    float *totals;  /* one row of final weights */
};

static void add_scaled(float *restrict to, const float *restrict from, float weight, size_t count)
{
    for (size_t i = 0; i < count; i++)
        to[i] += weight * from[i];
}

static void smooth_along_z(const struct work *work, int z)
{
    const struct region *padded = &work->padded;
    int reach = work->smoother->reach[2];
    float *restrict values = work->sums[0], *restrict weights = work->sums[1];
    memset(values, 0, work->padded_area * sizeof *values);
    memset(weights, 0, work->padded_area * sizeof *weights);
    for (int k = MAX(z - reach, padded->start[2]); k <= MIN(z + reach, padded->start[2] + padded->size[2] - 1); k++) {
        const float *restrict plane = work->input + (size_t)(k - padded->start[2]) * work->padded_area;
        float weight = (float)work->smoother->weights[2][abs(k - z)];
        for (size_t i = 0; i < work->padded_area; i++) {
            float value = isnan(plane[i]) ? 0 : plane[i], present = isnan(plane[i]) ? 0 : weight;
            values[i] += weight * value;
            weights[i] += present;
        }
    }
}

static void smooth_across_sky(const struct work *work, const float *plane, int y, float *result)
{
    const struct smoother *smoother = work->smoother;
    const struct region *padded = &work->padded;
    const int *reach = smoother->reach;
    size_t width = (size_t)work->region.size[0], padded_width = (size_t)padded->size[0];
    memset(work->row, 0, (width + 2 * (size_t)reach[0]) * sizeof *work->row);
    float *inside = work->row + reach[0] - (work->region.start[0] - padded->start[0]);
    for (int k = MAX(y - reach[1], padded->start[1]); k <= MIN(y + reach[1], padded->start[1] + padded->size[1] - 1);
         k++)
        add_scaled(inside, plane + (size_t)(k - padded->start[1]) * padded_width,
                   (float)smoother->weights[1][abs(k - y)], padded_width);
    memset(result, 0, width * sizeof *result);
    for (int k = -reach[0]; k <= reach[0]; k++)
        add_scaled(result, work->row + reach[0] + k, (float)smoother->weights[0][abs(k)], width);
}

static void smooth_plane(const struct work *work, int z, float *voxels)
{
    const struct region *region = &work->region, *padded = &work->padded;
    smooth_along_z(work, z);
    for (int y = region->start[1]; y < region->start[1] + region->size[1]; y++, voxels += region->size[0]) {
        const float *original = work->input + (size_t)(z - padded->start[2]) * work->padded_area +
                                (size_t)(y - padded->start[1]) * (size_t)padded->size[0] +
                                (region->start[0] - padded->start[0]);
        smooth_across_sky(work, work->sums[0], y, voxels);
        smooth_across_sky(work, work->sums[1], y, work->totals);
        for (int x = 0; x < region->size[0]; x++)
            voxels[x] = voxels[x] / work->totals[x] + 0 * original[x]; /* the last term carries a blank over */
    }
}

static bool smoother_read(void *context, const struct region *region, float *voxels, struct error *err)
{
    const struct smoother *smoother = context;
    struct region padded;
    for (int axis = 0; axis < 3; axis++) {
        int end = MIN(region->start[axis] + region->size[axis] + smoother->reach[axis], smoother->source->shape[axis]);
        padded.start[axis] = MAX(region->start[axis] - smoother->reach[axis], 0);
        padded.size[axis] = end - padded.start[axis];
    }
    size_t area = (size_t)padded.size[0] * (size_t)padded.size[1], row = (size_t)region->size[0] + 2 * KERNEL_MAX_REACH;
    g_autofree float *memory = g_try_new(float, 2 * row + 2 * area + region_voxels(&padded));
    if (!memory)
        return error_set(err, "not enough memory to smooth the cube");
    float *planes = memory + 2 * row;
    struct work work = {smoother, *region,     padded, area, planes + 2 * area, {planes, planes + area},
                        memory,   memory + row};
    if (!cube_read(smoother->source, &padded, work.input, err))
        return false;
    for (int z = 0; z < region->size[2]; z++)
        smooth_plane(&work, region->start[2] + z,
                     voxels + (size_t)z * (size_t)region->size[0] * (size_t)region->size[1]);
    return true;
}

static void smoother_close(void *context)
{
    struct smoother *smoother = context;
    cube_unref(smoother->source);
    g_free(smoother);
}

static struct cube *create(struct cube *source, struct smoother smoother)
{
    if (smoother.reach[0] + smoother.reach[1] + smoother.reach[2] == 0)
        return cube_ref(source);
    smoother.source = cube_ref(source);
    struct cube *cube = cube_create_like(
        source, (struct cube_reader){smoother_read, smoother_close, g_memdup2(&smoother, sizeof smoother)});
    for (int axis = 0; axis < 3; axis++)
        cube->read_margin[axis] = source->read_margin[axis] + smoother.reach[axis];
    return cube;
}

struct cube *cube_smooth_gaussian(struct cube *cube, const int taps[3])
{
    struct smoother smoother = {0};
    for (int axis = 0; axis < 3; axis++)
        smoother.reach[axis] = kernel_weights(taps[axis], smoother.weights[axis]);
    return create(cube, smoother);
}

struct cube *cube_smooth_box(struct cube *cube, int channels)
{
    struct smoother smoother = {.reach = {0, 0, channels / 2}, .weights = {{1}, {1}}};
    for (int i = 0; i <= channels / 2; i++)
        smoother.weights[2][i] = 1.0 / channels;
    return create(cube, smoother);
}

#include "render/volume/census.h"

enum { CENSUS_VOXELS = 1 << 22, SLICE_VOXELS = 1 << 18 };

struct census {
    int stride, shape[3];
    struct encoding encoding;
    float *stored; /* NaN for blanks */
    struct gl_array readback;
    struct brick_cursor cursor;

    struct job *job;
    struct distribution *result;
    struct error err;
};

void census_destroy(struct census *census)
{
    if (!census)
        return;
    job_finish(census->job);
    gl_array_clear(&census->readback);
    distribution_destroy(census->result);
    g_free(census->stored);
    g_free(census);
}

static struct census *create_census(const struct field *field)
{
    struct census *census = g_new0(struct census, 1);
    struct region whole = {.size = {field->shape[0], field->shape[1], field->shape[2]}};
    census->stride = (int)ceil(sqrt((double)region_voxels(&whole) / CENSUS_VOXELS));
    for (int axis = 0; axis < 3; axis++)
        census->shape[axis] = whole.size[axis] =
            axis == 2 ? whole.size[2] : (whole.size[axis] - 1) / census->stride + 1;
    census->encoding = field->encoding;
    census->stored = g_new(float, region_voxels(&whole));
    return census;
}

static float *census_row(const struct census *census, const struct region *region, int row)
{
    size_t y = (size_t)region->start[1] + (size_t)(row % region->size[1]),
           z = (size_t)region->start[2] + (size_t)(row / region->size[1]);
    return census->stored + (z * (size_t)census->shape[1] + y) * (size_t)census->shape[0] + (size_t)region->start[0];
}

/* The points of the census's grid that the brick owns, and the texel of the first. */
static struct region points_in(const struct census *census, const struct brick *brick, int first_texel[3])
{
    struct region points;
    for (int axis = 0; axis < 3; axis++) {
        int stride = axis == 2 ? 1 : census->stride, start = brick->owned.start[axis];
        points.start[axis] = (start + stride - 1) / stride;
        points.size[axis] = (start + brick->owned.size[axis] + stride - 1) / stride - points.start[axis];
        first_texel[axis] = points.start[axis] * stride - brick->stored.start[axis];
    }
    return points;
}

static enum step read_slice(struct volume *volume, struct error *err)
{
    struct census *census = volume->census;
    if (!census->readback.buffer && !gl_array_create(&census->readback, GL_R32F, SLICE_VOXELS * sizeof(float), err))
        return STEP_FAILED;
    const struct brick *brick = &volume->bricks[census->cursor.brick];
    g_autoptr(GString) defines = g_string_new(NULL);
    STEP_THROUGH(volume_use_voxels(volume, brick, "census.comp", defines, err));
    int first_texel[3];
    struct region points = points_in(census, brick, first_texel);
    int total = (int)region_voxels(&points), width = points.size[0], first = census->cursor.item;
    if (total == 0)
        return brick_cursor_step(&census->cursor, 0);
    gl_set_ivec3("counts", points.size);
    gl_set_ivec3("first_texel", first_texel);
    gl_set_int("stride", census->stride);
    gl_set_float("blank", NAN);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, census->readback.buffer);
    gl_sweep(&census->cursor.item, total, SLICE_VOXELS / width * width);

    size_t count = (size_t)(census->cursor.item - first);
    g_autofree float *values = g_new(float, count);
    glGetNamedBufferSubData(census->readback.buffer, 0, (GLsizeiptr)(count * sizeof *values), values);
    for (int item = first; item < census->cursor.item; item += width)
        memcpy(census_row(census, &points, item / width), values + item - first, (size_t)width * sizeof *values);
    return brick_cursor_step(&census->cursor, total);
}

static bool read_census(void *context, const struct region *region, float *voxels, struct error *err G_GNUC_UNUSED)
{
    const struct census *census = context;
    for (int row = 0; row < region->size[1] * region->size[2]; row++) {
        const float *stored = census_row(census, region, row);
        for (int x = 0; x < region->size[0]; x++)
            *voxels++ = (float)encoding_value(census->encoding, stored[x]);
    }
    return true;
}

static void measure(void *context)
{
    struct census *census = context;
    struct cube *cube = cube_create(census->shape, (struct cube_reader){.read = read_census, .context = census});
    field_load(&(struct field_desc){.cube = cube}, NULL, &census->result, &census->err);
    cube_unref(cube);
}

enum step census_advance(struct volume *volume, struct error *err)
{
    if (!volume->census)
        volume->census = create_census(volume->field);
    struct census *census = volume->census;
    if (census->cursor.brick < volume->brick_count)
        return read_slice(volume, err);
    if (!census->job)
        census->job = job_start(measure, census);
    if (!job_is_done(census->job))
        return STEP_WAITING;
    *err = census->err;
    volume->smoothed = g_steal_pointer(&census->result);
    g_clear_pointer(&volume->census, census_destroy);
    return volume->smoothed ? STEP_DONE : STEP_FAILED;
}

#include "render/survey.h"

enum { SURVEY_VOXELS = 1 << 22, SLICE_VOXELS = 1 << 18 };

struct survey {
    int stride, shape[3];
    struct encoding encoding;
    float *stored; /* NaN for blanks */
    struct gl_array readback;
    struct brick_cursor cursor;

    struct job *job;
    struct distribution *result;
    struct error err;
};

void survey_destroy(struct survey *survey)
{
    if (!survey)
        return;
    job_finish(survey->job);
    gl_array_clear(&survey->readback);
    distribution_destroy(survey->result);
    g_free(survey->stored);
    g_free(survey);
}

static struct survey *create_survey(const struct field *field)
{
    struct survey *survey = g_new0(struct survey, 1);
    struct region whole = {.size = {field->shape[0], field->shape[1], field->shape[2]}};
    survey->stride = (int)ceil(sqrt((double)region_voxels(&whole) / SURVEY_VOXELS));
    for (int axis = 0; axis < 3; axis++)
        survey->shape[axis] = whole.size[axis] =
            axis == 2 ? whole.size[2] : (whole.size[axis] - 1) / survey->stride + 1;
    survey->encoding = field->encoding;
    survey->stored = g_new(float, region_voxels(&whole));
    return survey;
}

static float *survey_row(const struct survey *survey, const struct region *region, int row)
{
    size_t y = (size_t)region->start[1] + (size_t)(row % region->size[1]),
           z = (size_t)region->start[2] + (size_t)(row / region->size[1]);
    return survey->stored + (z * (size_t)survey->shape[1] + y) * (size_t)survey->shape[0] + (size_t)region->start[0];
}

/* The points of the survey's grid that the brick owns, and the texel of the first. */
static struct region points_in(const struct survey *survey, const struct brick *brick, int first_texel[3])
{
    struct region points;
    for (int axis = 0; axis < 3; axis++) {
        int stride = axis == 2 ? 1 : survey->stride, start = brick->owned.start[axis];
        points.start[axis] = (start + stride - 1) / stride;
        points.size[axis] = (start + brick->owned.size[axis] + stride - 1) / stride - points.start[axis];
        first_texel[axis] = points.start[axis] * stride - brick->stored.start[axis];
    }
    return points;
}

static enum step read_slice(struct volume *volume, struct error *err)
{
    struct survey *survey = volume->survey;
    if (!survey->readback.buffer && !gl_array_create(&survey->readback, GL_R32F, SLICE_VOXELS * sizeof(float), err))
        return STEP_FAILED;
    const struct brick *brick = &volume->bricks[survey->cursor.brick];
    g_autoptr(GString) defines = g_string_new(NULL);
    STEP_THROUGH(volume_use_voxels(volume, brick, "survey.comp", defines, err));
    int first_texel[3];
    struct region points = points_in(survey, brick, first_texel);
    int total = (int)region_voxels(&points), width = points.size[0], first = survey->cursor.item;
    if (total == 0)
        return brick_cursor_step(&survey->cursor, 0);
    gl_set_ivec3("counts", points.size);
    gl_set_ivec3("first_texel", first_texel);
    gl_set_int("stride", survey->stride);
    gl_set_float("blank", NAN);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, survey->readback.buffer);
    gl_sweep(&survey->cursor.item, total, SLICE_VOXELS / width * width);

    size_t count = (size_t)(survey->cursor.item - first);
    g_autofree float *values = g_new(float, count);
    glGetNamedBufferSubData(survey->readback.buffer, 0, (GLsizeiptr)(count * sizeof *values), values);
    for (int item = first; item < survey->cursor.item; item += width)
        memcpy(survey_row(survey, &points, item / width), values + item - first, (size_t)width * sizeof *values);
    return brick_cursor_step(&survey->cursor, total);
}

static bool read_survey(void *context, const struct region *region, float *voxels, struct error *err G_GNUC_UNUSED)
{
    const struct survey *survey = context;
    for (int row = 0; row < region->size[1] * region->size[2]; row++) {
        const float *stored = survey_row(survey, region, row);
        for (int x = 0; x < region->size[0]; x++)
            *voxels++ = (float)encoding_value(survey->encoding, stored[x]);
    }
    return true;
}

static void measure(void *context)
{
    struct survey *survey = context;
    struct cube *cube = cube_create(survey->shape, (struct cube_reader){.read = read_survey, .context = survey});
    field_load(&(struct field_desc){.cube = cube}, NULL, &survey->result, &survey->err);
    cube_unref(cube);
}

enum step survey_advance(struct volume *volume, struct error *err)
{
    if (!volume->survey)
        volume->survey = create_survey(volume->field);
    struct survey *survey = volume->survey;
    if (survey->cursor.brick < volume->brick_count)
        return read_slice(volume, err);
    if (!survey->job)
        survey->job = job_start(measure, survey);
    if (!job_is_done(survey->job))
        return STEP_WAITING;
    *err = survey->err;
    volume->smoothed = g_steal_pointer(&survey->result);
    g_clear_pointer(&volume->survey, survey_destroy);
    return volume->smoothed ? STEP_DONE : STEP_FAILED;
}

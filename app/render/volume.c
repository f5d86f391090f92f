#include "render/volume.h"

#include "cube/tiling.h"
#include "render/boxes.h"
#include "render/smoothing.h"
#include "render/survey.h"

enum {
    UPLOAD_TEXELS = 1 << 21,
    RANGE_BLOCKS = 1 << 16,
};

static void lay_out_bricks(struct volume *volume)
{
    const int *shape = volume->field->shape;
    struct tiling tiling = tiling_plan(shape, BRICK_HALO, BRICK_SIDE, BRICK_TEXELS);
    volume->brick_count = tiling_count(&tiling);
    volume->bricks = g_new0(struct brick, (size_t)volume->brick_count);
    for (int i = 0; i < volume->brick_count; i++) {
        struct brick *brick = &volume->bricks[i];
        brick->owned = tiling_region(&tiling, i);
        brick->stored = region_grow(&brick->owned, BRICK_HALO, shape);
        for (int axis = 0; axis < 3; axis++)
            brick->blocks[axis] = MAX(1, (brick->stored.size[axis] - 1 + BLOCK - 1) / BLOCK);
    }
}

static struct volume *find_or_create(struct renderer *renderer, struct field *field, const int taps[3])
{
    for (guint i = 0; i < renderer->volumes->len; i++) {
        struct volume *volume = renderer->volumes->pdata[i];
        if (volume->field == field && memcmp(volume->taps, taps, sizeof volume->taps) == 0)
            return volume_ref(volume);
    }
    struct volume *volume = g_rc_box_new0(struct volume);
    volume->renderer = renderer;
    volume->field = field_ref(field);
    memcpy(volume->taps, taps, sizeof volume->taps);
    lay_out_bricks(volume);
    g_ptr_array_add(renderer->volumes, volume);
    return volume;
}

struct volume *volume_acquire(struct renderer *renderer, struct field *field, const int taps[3])
{
    struct volume *volume = find_or_create(renderer, field, taps);
    if (taps[0] * taps[1] * taps[2] > 1 && !volume->unsmoothed)
        volume->unsmoothed = find_or_create(renderer, field, (int[]){1, 1, 1});
    return volume;
}

struct volume *volume_ref(struct volume *volume)
{
    return g_rc_box_acquire(volume);
}

static void clear_volume(void *pointer)
{
    struct volume *volume = pointer;
    g_ptr_array_remove_fast(volume->renderer->volumes, volume);
    survey_destroy(volume->survey);
    smoothing_destroy(volume->smoothing);
    for (int i = 0; i < volume->brick_count; i++) {
        glDeleteTextures(1, &volume->bricks[i].texture);
        gl_array_clear(&volume->bricks[i].ranges);
    }
    g_free(volume->bricks);
    distribution_destroy(volume->smoothed);
    volume_release(volume->unsmoothed);
    field_unref(volume->field);
}

void volume_release(struct volume *volume)
{
    if (volume)
        g_rc_box_release_full(volume, clear_volume);
}

GLenum volume_format(const struct volume *volume)
{
    return volume->field->has_blanks ? GL_RG16F : GL_R16F;
}

GLuint volume_create_texture(const struct volume *volume, const struct brick *brick, struct error *err)
{
    return gl_texture(GL_TEXTURE_3D, volume_format(volume), brick->stored.size, err);
}

static const uint16_t *field_row(const struct field *field, const struct region *region, int y, int z)
{
    size_t row = (size_t)(region->start[2] + z) * (size_t)field->shape[1] + (size_t)(region->start[1] + y);
    return field->halves + row * (size_t)field->shape[0] + (size_t)region->start[0];
}

static void upload_with_weights(const struct field *field, const struct brick *brick, int first_plane, int planes)
{
    const int *size = brick->stored.size;
    g_autofree uint32_t *pairs = g_new(uint32_t, (size_t)size[0] * (size_t)size[1] * (size_t)planes);
    uint16_t(*pair)[2] = (uint16_t(*)[2])pairs;
    for (int z = 0; z < planes; z++) {
        for (int y = 0; y < size[1]; y++, pair += size[0]) {
            const uint16_t *halves = field_row(field, &brick->stored, y, first_plane + z);
            for (int x = 0; x < size[0]; x++) {
                pair[x][0] = halves[x] == HALF_BLANK ? 0 : halves[x];
                pair[x][1] = halves[x] == HALF_BLANK ? 0 : HALF_ONE;
            }
        }
    }
    glTextureSubImage3D(brick->texture, 0, 0, 0, first_plane, size[0], size[1], planes, GL_RG, GL_HALF_FLOAT, pairs);
}

static void upload_directly(const struct field *field, const struct brick *brick, int first_plane, int planes)
{
    glPixelStorei(GL_UNPACK_ROW_LENGTH, field->shape[0]);
    glPixelStorei(GL_UNPACK_IMAGE_HEIGHT, field->shape[1]);
    glTextureSubImage3D(brick->texture, 0, 0, 0, first_plane, brick->stored.size[0], brick->stored.size[1], planes,
                        GL_RED, GL_HALF_FLOAT, field_row(field, &brick->stored, 0, first_plane));
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    glPixelStorei(GL_UNPACK_IMAGE_HEIGHT, 0);
}

static enum step upload(struct volume *volume, struct error *err)
{
    if (volume->filled.brick == volume->brick_count)
        return STEP_DONE;
    struct brick *brick = &volume->bricks[volume->filled.brick];
    if (!brick->texture)
        return (brick->texture = volume_create_texture(volume, brick, err)) ? STEP_WORKED : STEP_FAILED;
    const int *size = brick->stored.size;
    int planes = CLAMP(UPLOAD_TEXELS / (size[0] * size[1]), 1, size[2] - volume->filled.item);
    (volume->field->has_blanks ? upload_with_weights : upload_directly)(volume->field, brick, volume->filled.item,
                                                                        planes);
    volume->filled.item += planes;
    return brick_cursor_step(&volume->filled, size[2]);
}

enum step volume_fill(struct volume *volume, struct error *err)
{
    if (!volume->unsmoothed)
        return upload(volume, err);
    STEP_THROUGH(upload(volume->unsmoothed, err));
    return smoothing_advance(volume, err);
}

enum step volume_use_blocks(const struct volume *volume, const struct brick *brick, const char *shader,
                            struct error *err)
{
    g_autoptr(GString) defines = g_string_new(NULL);
    SHADER_CONSTANT(defines, BLOCK);
    SHADER_CONSTANT(defines, BOX_UNITS);
    shader_define(defines, "BLANKS", volume->field->has_blanks);
    STEP_THROUGH(shader_try(volume->renderer->shaders, shader, defines->str, err));
    glBindTextureUnit(0, brick->texture);
    gl_set_ivec3("size", brick->stored.size);
    gl_set_ivec3("blocks", brick->blocks);
    return STEP_DONE;
}

enum step volume_find_ranges(struct volume *volume, struct error *err)
{
    if (volume->ranged.brick == volume->brick_count)
        return STEP_DONE;
    struct brick *brick = &volume->bricks[volume->ranged.brick];
    int count = brick_block_count(brick);
    if (!brick->ranges.buffer && !gl_array_create(&brick->ranges, GL_R32UI, (size_t)count * sizeof(GLuint), err))
        return STEP_FAILED;
    STEP_THROUGH(volume_use_blocks(volume, brick, "ranges.comp", err));
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, brick->ranges.buffer);
    gl_sweep(&volume->ranged.item, count, RANGE_BLOCKS);
    return brick_cursor_step(&volume->ranged, count);
}

enum step volume_measure(struct volume *volume, struct error *err)
{
    return volume->smoothed ? STEP_DONE : survey_advance(volume, err);
}

#include "render/volume/volume.h"

#include "cube/tiling.h"
#include "render/volume/boxes.h"
#include "render/volume/census.h"
#include "render/volume/smoothing.h"
#include "render/volume/upload.h"

enum {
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
    allocation_release(volume->allocation);
    census_destroy(volume->census);
    smoothing_destroy(volume->smoothing);
    for (int i = 0; i < volume->brick_count; i++) {
        glDeleteTextures(2, (GLuint[]){volume->bricks[i].texture, volume->bricks[i].footprint});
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
    return volume->field->blanks == BLANKS_ANYWHERE ? GL_RG16F : GL_R16F;
}

GLuint volume_footprint(const struct volume *volume, const struct brick *brick)
{
    return volume->unsmoothed ? volume->unsmoothed->bricks[brick - volume->bricks].footprint : brick->footprint;
}

enum step volume_fill(struct volume *volume, struct error *err)
{
    if (!volume->unsmoothed)
        return upload_advance(volume, err);
    STEP_THROUGH(upload_advance(volume->unsmoothed, err));
    return smoothing_advance(volume, err);
}

void volume_define_constants(GString *defines)
{
    SHADER_CONSTANT(defines, BLANKS_NONE);
    SHADER_CONSTANT(defines, BLANKS_ON_SKY);
    SHADER_CONSTANT(defines, FOOTPRINT_UNIT);
}

enum step volume_use_voxels(const struct volume *volume, const struct brick *brick, const char *shader,
                            GString *defines, struct error *err)
{
    volume_define_constants(defines);
    shader_define(defines, "BLANKS", (int)volume->field->blanks);
    STEP_THROUGH(shader_try(volume->renderer->shaders, shader, defines->str, err));
    glBindTextureUnit(0, brick->texture);
    glBindTextureUnit(FOOTPRINT_UNIT, volume_footprint(volume, brick));
    gl_set_ivec3("given_size", brick->stored.size);
    return STEP_DONE;
}

enum step volume_use_blocks(const struct volume *volume, const struct brick *brick, const char *shader,
                            struct error *err)
{
    g_autoptr(GString) defines = g_string_new(NULL);
    SHADER_CONSTANT(defines, BLOCK);
    SHADER_CONSTANT(defines, BOX_UNITS);
    STEP_THROUGH(volume_use_voxels(volume, brick, shader, defines, err));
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
    return volume->smoothed ? STEP_DONE : census_advance(volume, err);
}

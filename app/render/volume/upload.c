#include "render/volume/upload.h"

enum { SLICE_TEXELS = 1 << 21 };

static const uint16_t *field_row(const struct field *field, const struct region *region, int y, int z)
{
    size_t row = (size_t)(region->start[2] + z) * (size_t)field->shape[1] + (size_t)(region->start[1] + y);
    return field->halves + row * (size_t)field->shape[0] + (size_t)region->start[0];
}

static uint16_t weight_of(uint16_t half)
{
    return half == HALF_BLANK ? 0 : HALF_ONE;
}

static bool create_footprint(const struct field *field, struct brick *brick, struct error *err)
{
    const int *size = brick->stored.size;
    if (!(brick->footprint = gl_texture(GL_TEXTURE_2D, GL_R16F, size, err)))
        return false;
    for (int y = 0; y < size[1]; y++) {
        uint16_t weights[BRICK_SIDE];
        const uint16_t *halves = field_row(field, &brick->stored, y, 0);
        for (int x = 0; x < size[0]; x++)
            weights[x] = weight_of(halves[x]);
        glTextureSubImage2D(brick->footprint, 0, 0, y, size[0], 1, GL_RED, GL_HALF_FLOAT, weights);
    }
    return true;
}

static void weigh_row(const uint16_t *restrict halves, int count, bool adds_weights, uint16_t *restrict texels)
{
    for (int x = 0; x < count && !adds_weights; x++)
        texels[x] = halves[x] == HALF_BLANK ? 0 : halves[x];
    for (int x = 0; x < count && adds_weights; x++) {
        texels[2 * x] = halves[x] == HALF_BLANK ? 0 : halves[x];
        texels[2 * x + 1] = weight_of(halves[x]);
    }
}

static void upload_weighed(const struct field *field, const struct brick *brick, int first_plane, int planes)
{
    const int *size = brick->stored.size;
    bool adds_weights = field->blanks == BLANKS_ANYWHERE;
    size_t row_length = (size_t)size[0] * (adds_weights ? 2 : 1);
    uint16_t *texels = g_new(uint16_t, row_length * (size_t)size[1] * (size_t)planes);
    for (int row = 0; row < size[1] * planes; row++)
        weigh_row(field_row(field, &brick->stored, row % size[1], first_plane + row / size[1]), size[0], adds_weights,
                  texels + (size_t)row * row_length);
    glTextureSubImage3D(brick->texture, 0, 0, 0, first_plane, size[0], size[1], planes, adds_weights ? GL_RG : GL_RED,
                        GL_HALF_FLOAT, texels);
    g_free(texels);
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

enum step upload_advance(struct volume *volume, struct error *err)
{
    if (volume->filled.brick == volume->brick_count)
        return STEP_DONE;
    const struct field *field = volume->field;
    struct brick *brick = &volume->bricks[volume->filled.brick];
    const int *size = brick->stored.size;
    if (!brick->texture)
        return allocator_advance(volume->renderer->allocator, &volume->allocation, volume_format(volume), size,
                                 &brick->texture, err);
    if (field->blanks == BLANKS_ON_SKY && !brick->footprint)
        return create_footprint(field, brick, err) ? STEP_WORKED : STEP_FAILED;
    int planes = CLAMP(SLICE_TEXELS / (size[0] * size[1]), 1, size[2] - volume->filled.item);
    (field->blanks == BLANKS_NONE ? upload_directly : upload_weighed)(field, brick, volume->filled.item, planes);
    volume->filled.item += planes;
    return brick_cursor_step(&volume->filled, size[2]);
}

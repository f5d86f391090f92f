#include "render/volume/smoothing.h"

#include "cube/kernel.h"

enum { RUN = 64, RUNS_PER_SLICE = 1 << 15 };

/* The state of the brick in hand. Its own texture holds the latest complete pass. */
struct smoothing {
    int axis;
    GLuint result;
    GLuint spare;
};

void smoothing_destroy(struct smoothing *smoothing)
{
    if (smoothing)
        glDeleteTextures(2, (GLuint[]){smoothing->result, smoothing->spare});
    g_free(smoothing);
}

static int next_axis(const struct volume *volume, int from)
{
    while (from < 3 && volume->taps[from] == 1)
        from++;
    return from;
}

static bool is_last(const struct volume *volume)
{
    return next_axis(volume, volume->smoothing->axis + 1) == 3;
}

static GLenum result_format(const struct volume *volume)
{
    return is_last(volume) || volume->field->blanks == BLANKS_NONE ? volume_format(volume) : GL_RG16F;
}

static enum step use_program(const struct volume *volume, const struct brick *brick, struct error *err)
{
    double weights[KERNEL_MAX_REACH + 1];
    int axis = volume->smoothing->axis, reach = kernel_weights(volume->taps[axis], weights);
    g_autoptr(GString) defines = g_string_new("#define WEIGHTS ");
    for (int i = 0; i <= reach; i++)
        g_string_append_printf(defines, "%s%s",
                               g_ascii_dtostr((char[G_ASCII_DTOSTR_BUF_SIZE]){0}, G_ASCII_DTOSTR_BUF_SIZE, weights[i]),
                               i < reach ? ", " : "\n");
    SHADER_CONSTANT(defines, RUN);
    shader_define(defines, "REACH", reach);
    shader_define(defines, "AXIS", axis);
    shader_define(defines, "IS_FIRST", !brick->texture);
    shader_define(defines, "IS_LAST", is_last(volume));
    return volume_use_voxels(volume, brick, "smooth.comp", defines, err);
}

static void finish_axis(struct volume *volume, struct brick *brick)
{
    struct smoothing *smoothing = volume->smoothing;
    smoothing->spare = brick->texture;
    brick->texture = smoothing->result;
    smoothing->result = 0;
    smoothing->axis = next_axis(volume, smoothing->axis + 1);
    volume->filled.item = 0;
    if (smoothing->axis == 3) {
        g_clear_pointer(&volume->smoothing, smoothing_destroy);
        volume->filled.brick++;
    }
}

enum step smoothing_advance(struct volume *volume, struct error *err)
{
    if (volume->filled.brick == volume->brick_count)
        return STEP_DONE;
    struct brick *brick = &volume->bricks[volume->filled.brick];
    if (!volume->smoothing) {
        volume->smoothing = g_new0(struct smoothing, 1);
        volume->smoothing->axis = next_axis(volume, 0);
    }
    struct smoothing *smoothing = volume->smoothing;
    if (smoothing->spare) {
        /* The last pass of a mosaic drops the weights, so the spare has the wrong format. */
        if (volume->field->blanks == BLANKS_ON_SKY)
            glDeleteTextures(1, &smoothing->spare);
        else
            smoothing->result = smoothing->spare;
        smoothing->spare = 0;
    }
    if (!smoothing->result)
        return allocator_advance(volume->renderer->allocator, &volume->allocation, result_format(volume),
                                 brick->stored.size, &smoothing->result, err);
    STEP_THROUGH(use_program(volume, brick, err));

    int runs[3];
    memcpy(runs, brick->stored.size, sizeof runs);
    runs[smoothing->axis] = (runs[smoothing->axis] + RUN - 1) / RUN;
    gl_set_ivec3("runs", runs);
    GLuint unsmoothed = volume->unsmoothed->bricks[volume->filled.brick].texture;
    glBindTextures(0, 2, (GLuint[]){brick->texture ? brick->texture : unsmoothed, unsmoothed});
    glBindImageTexture(0, smoothing->result, 0, GL_TRUE, 0, GL_WRITE_ONLY, result_format(volume));
    int total = runs[0] * runs[1] * runs[2];
    gl_sweep(&volume->filled.item, total, RUNS_PER_SLICE);
    if (volume->filled.item == total)
        finish_axis(volume, brick);
    return STEP_WORKED;
}

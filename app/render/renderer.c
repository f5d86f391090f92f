#include "render/renderer.h"

#include "base/clock.h"
#include "show/extract.h"

static GLuint create_sampler(GLenum filter)
{
    GLuint sampler;
    glCreateSamplers(1, &sampler);
    const GLenum parameters[][2] = {
        {GL_TEXTURE_MIN_FILTER, filter},       {GL_TEXTURE_MAG_FILTER, filter},
        {GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE}, {GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE},
        {GL_TEXTURE_WRAP_R, GL_CLAMP_TO_EDGE},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(parameters); i++)
        glSamplerParameteri(sampler, parameters[i][0], (GLint)parameters[i][1]);
    return sampler;
}

struct renderer *renderer_create(struct spare_context spare)
{
    struct renderer *renderer = g_new0(struct renderer, 1);
    renderer->shaders = shaders_create();
    renderer->allocator = allocator_create(spare);
    renderer->extracts = g_ptr_array_new();
    renderer->volumes = g_ptr_array_new();
    renderer->boxes = g_ptr_array_new();
    renderer->stencils = g_ptr_array_new();
    renderer->atlases = g_ptr_array_new();
    glCreateVertexArrays(1, &renderer->vertex_array);
    renderer->nearest_sampler = create_sampler(GL_NEAREST);
    renderer->linear_sampler = create_sampler(GL_LINEAR);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glDisable(GL_DITHER);
    return renderer;
}

void renderer_destroy(struct renderer *renderer)
{
    if (!renderer)
        return;
    glDeleteSamplers(2, (GLuint[]){renderer->nearest_sampler, renderer->linear_sampler});
    glDeleteVertexArrays(1, &renderer->vertex_array);
    extract_sweep(renderer->extracts, true);
    g_ptr_array_unref(renderer->extracts);
    g_ptr_array_unref(renderer->volumes);
    g_ptr_array_unref(renderer->boxes);
    g_ptr_array_unref(renderer->stencils);
    allocator_destroy(renderer->allocator);
    g_ptr_array_unref(renderer->atlases);
    shaders_destroy(renderer->shaders);
    g_free(renderer);
}

const char *renderer_name(void)
{
    return (const char *)glGetString(GL_RENDERER);
}

void renderer_cover(const struct renderer *renderer, const struct target *target)
{
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, target->framebuffer);
    glViewport(target->x, target->y, target->width, target->height);
    glBindVertexArray(renderer->vertex_array);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

enum step renderer_work(enum step (*advance)(void *work, struct error *err), void *work, double deadline_s,
                        struct error *err)
{
    for (;;) {
        enum step step = advance(work, err);
        if (step == STEP_WAITING && isinf(deadline_s)) {
            g_usleep(200);
            continue;
        }
        if (step != STEP_WORKED)
            return step;
        /* Only a finished slice shows on the clock. */
        if (isinf(deadline_s))
            glFlush();
        else
            glFinish();
        if (clock_now_s() >= deadline_s)
            return step;
    }
}

#include "render/allocator.h"

#include <glib.h>
#include <stdatomic.h>

/* Smaller textures take less time than a turn of the frame loop. */
static const double LEAST_DEFERRED_TEXELS = 1 << 20;

struct allocator {
    struct spare_context context;
    GThreadPool *thread;
};

struct allocation {
    GLenum format;
    int size[3];
    GLuint texture;
    struct error err;
    atomic_bool is_done;
};

static void delete_texture(void *pointer)
{
    glDeleteTextures(1, &((struct allocation *)pointer)->texture);
}

void allocation_release(struct allocation *allocation)
{
    if (allocation)
        g_atomic_rc_box_release_full(allocation, delete_texture);
}

static void allocate(void *pointer, void *owner)
{
    struct allocation *allocation = pointer;
    const struct spare_context *context = &((struct allocator *)owner)->context;
    context->make_current(context->handle, true);
    allocation->texture = gl_texture(GL_TEXTURE_3D, allocation->format, allocation->size, &allocation->err);
    glFinish();
    allocation->is_done = true;
    allocation_release(allocation);
    context->make_current(context->handle, false);
}

struct allocator *allocator_create(struct spare_context context)
{
    struct allocator *allocator = g_new0(struct allocator, 1);
    allocator->context = context;
    if (context.handle)
        allocator->thread = g_thread_pool_new(allocate, allocator, 1, true, NULL);
    return allocator;
}

void allocator_destroy(struct allocator *allocator)
{
    if (allocator->thread)
        g_thread_pool_free(allocator->thread, false, true);
    g_free(allocator);
}

enum step allocator_advance(struct allocator *allocator, struct allocation **pending, GLenum format, const int size[3],
                            GLuint *texture, struct error *err)
{
    if (!allocator->thread || (double)size[0] * size[1] * size[2] < LEAST_DEFERRED_TEXELS)
        return (*texture = gl_texture(GL_TEXTURE_3D, format, size, err)) ? STEP_WORKED : STEP_FAILED;
    if (!*pending) {
        *pending = g_atomic_rc_box_new0(struct allocation);
        (*pending)->format = format;
        memcpy((*pending)->size, size, sizeof(*pending)->size);
        g_thread_pool_push(allocator->thread, g_atomic_rc_box_acquire(*pending), NULL);
    }
    if (!(*pending)->is_done)
        return STEP_WAITING;
    *texture = (*pending)->texture;
    (*pending)->texture = 0;
    *err = (*pending)->err;
    g_clear_pointer(pending, allocation_release);
    return *texture ? STEP_WORKED : STEP_FAILED;
}

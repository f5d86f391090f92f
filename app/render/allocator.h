/* Makes large textures on a thread of its own, since a driver can take many frames to find and clear the memory. */
#pragma once

#include "render/gl.h"
#include "render/step.h"

/* A second GL context that shares its textures with the renderer's. */
struct spare_context {
    void (*make_current)(void *handle, bool is_current);
    void *handle; /* NULL where there is none: textures are then made on the spot */
};

struct allocator;
struct allocation;

struct allocator *allocator_create(struct spare_context context);
void allocator_destroy(struct allocator *allocator);

/* Asks for a 3D texture. Call it again with the same *pending, at first NULL, until it is no longer waiting. */
enum step allocator_advance(struct allocator *allocator, struct allocation **pending, GLenum format, const int size[3],
                            GLuint *texture, struct error *err);
/* Gives up a pending texture without waiting for it. Accepts NULL. */
void allocation_release(struct allocation *allocation);

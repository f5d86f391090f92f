/* What all drawing shares. It belongs to the thread on which the GL context is current. */
#pragma once

#include "render/allocator.h"
#include "render/shader.h"
#include "render/target.h"

struct renderer {
    struct shaders *shaders;
    struct allocator *allocator;
    GPtrArray *extracts, *volumes, *boxes, *stencils, *atlases; /* those in use, so that looks can share them */
    GLuint nearest_sampler, linear_sampler;
    GLuint vertex_array; /* empty, for triangles that a vertex shader makes up */
};

/* The spare context may be empty; otherwise it must outlive the renderer. */
struct renderer *renderer_create(struct spare_context spare);
/* Everything made with the renderer goes first. Accepts NULL. */
void renderer_destroy(struct renderer *renderer);
const char *renderer_name(void);

/* Runs the fragment shader in use on each pixel of the target. */
void renderer_cover(const struct renderer *renderer, const struct target *target);

/* Advances the work until it is done, has failed or must wait, or until the deadline on clock_now_s has passed.
 * At least one slice is done, and each is finished on the GPU. With a deadline of INFINITY it waits too. */
enum step renderer_work(enum step (*advance)(void *work, struct error *err), void *work, double deadline_s,
                        struct error *err);

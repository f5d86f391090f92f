#pragma once

#include "base/error.h"
#include "base/rectangle.h"

#include <stdbool.h>

/* Where a finished picture goes. */
struct target {
    unsigned framebuffer;
    int width, height;
    bool is_linear; /* it stores linear light; otherwise sRGB-encoded values, written with GL_FRAMEBUFFER_SRGB off */
    bool is_deep;   /* it has more than 8 bits, so it needs no dither */
    bool is_quad;   /* it has a buffer for each eye: a window's back buffers, or the first two attachments */
    int x, y;       /* where it starts, if it is only part of the framebuffer */
};

/* A target with a texture of its own. */
struct own_target {
    struct target target;
    unsigned texture;
};

/* Set the target's size and `is_deep` first. */
bool own_target_create(struct own_target *own, struct error *err);
void own_target_clear(struct own_target *own);

struct target target_part(const struct target *target, struct rectangle place);
/* The GL name of the left (0) or the right buffer. */
unsigned target_eye_buffer(const struct target *target, int eye);
/* Makes all of its framebuffer black. */
void target_clear(const struct target *target);

/* A target of depths stores them as OpenGL's perspective projection does between these planes. */
static const double DEPTH_NEAR_M = 0.05, DEPTH_FAR_M = 500;

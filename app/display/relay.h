/* A window's picture on its way from the context that draws it to the window's own, which shares only textures. */
#pragma once

#include "render/gl.h"
#include "render/target.h"

/* Start with zeroes. */
struct relay {
    struct gl_image images[2];
    struct target target;
};

/* In the context that draws: a target like the window's, or zeroes if the GPU has no room. */
struct target relay_target(struct relay *relay, struct target window);
void relay_clear(struct relay *relay);

/* In the window's context: copies the picture to its back buffers. */
void relay_show(const struct relay *relay);

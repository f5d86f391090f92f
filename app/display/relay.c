#include "display/relay.h"

struct target relay_target(struct relay *relay, struct target window)
{
    if (relay->target.width == window.width && relay->target.height == window.height)
        return relay->target;
    relay_clear(relay);
    relay->target = window;
    glCreateFramebuffers(1, &relay->target.framebuffer);
    struct error err;
    for (int eye = 0; eye <= window.is_quad; eye++) {
        if (!gl_image_fit(&relay->images[eye], GL_RGBA8, window.width, window.height, &err)) {
            relay_clear(relay);
            break;
        }
        glNamedFramebufferTexture(relay->target.framebuffer, target_eye_buffer(&relay->target, eye),
                                  relay->images[eye].texture, 0);
    }
    return relay->target;
}

void relay_clear(struct relay *relay)
{
    glDeleteFramebuffers(1, &relay->target.framebuffer);
    gl_image_clear(&relay->images[0]);
    gl_image_clear(&relay->images[1]);
    relay->target = (struct target){0};
}

void relay_show(const struct relay *relay)
{
    int width = relay->target.width, height = relay->target.height;
    GLuint source;
    glCreateFramebuffers(1, &source);
    for (int eye = 0; eye <= relay->target.is_quad; eye++) {
        glNamedFramebufferTexture(source, GL_COLOR_ATTACHMENT0, relay->images[eye].texture, 0);
        glNamedFramebufferDrawBuffer(0, target_eye_buffer(&(struct target){0}, eye));
        glBlitNamedFramebuffer(source, 0, 0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    }
    glDeleteFramebuffers(1, &source);
}

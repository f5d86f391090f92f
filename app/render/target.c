#include "render/target.h"

#include "render/gl.h"

bool own_target_create(struct own_target *own, struct error *err)
{
    struct target *target = &own->target;
    own->texture = gl_texture(GL_TEXTURE_2D, target->is_deep ? GL_RGBA16 : GL_RGBA8,
                              (int[]){target->width, target->height, 1}, err);
    if (!own->texture)
        return false;
    glCreateFramebuffers(1, &target->framebuffer);
    glNamedFramebufferTexture(target->framebuffer, GL_COLOR_ATTACHMENT0, own->texture, 0);
    return true;
}

void own_target_clear(struct own_target *own)
{
    glDeleteFramebuffers(1, &own->target.framebuffer);
    glDeleteTextures(1, &own->texture);
}

struct target target_part(const struct target *target, struct rectangle place)
{
    struct target part = *target;
    part.x += place.x;
    part.y += place.y;
    part.width = rectangle_width(place);
    part.height = rectangle_height(place);
    return part;
}

unsigned target_eye_buffer(const struct target *target, int eye)
{
    if (target->framebuffer)
        return eye ? GL_COLOR_ATTACHMENT1 : GL_COLOR_ATTACHMENT0;
    return eye ? GL_BACK_RIGHT : GL_BACK_LEFT;
}

void target_clear(const struct target *target)
{
    for (int eye = 0; eye <= target->is_quad; eye++) {
        if (target->is_quad)
            glNamedFramebufferDrawBuffer(target->framebuffer, target_eye_buffer(target, eye));
        glClearNamedFramebufferfv(target->framebuffer, GL_COLOR, 0, (float[]){0, 0, 0, 1});
    }
}

#include "render/target.h"

#include "render/gl.h"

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

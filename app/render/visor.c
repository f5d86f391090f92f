#include "render/visor.h"

/* The columns map (pixel x, pixel y, 1) of a perspective view to a direction that is one metre deep, in `frame`. */
static void set_directions(const struct view *view, const struct transform *frame)
{
    struct transform turn = transform_compose(transform_invert(*frame), view->eye);
    gl_set_mat3("directions", (vec3[]){vec3_scale(turn.axis[0], (view->right - view->left) / view->width),
                                       vec3_scale(turn.axis[1], (view->top - view->bottom) / view->height),
                                       transform_direction(&turn, vec3_of(view->left, view->bottom, -1))});
}

bool visor_spectate(const struct picture *picture, const struct target *eye, const struct view *view,
                    const struct target *target, struct error *err)
{
    if (!shader_use(picture->renderer->shaders, "spectator.frag", "", err))
        return false;
    const struct view *seen = &picture->desc.views[0];
    GLint texture;
    glGetNamedFramebufferAttachmentParameteriv(eye->framebuffer, GL_COLOR_ATTACHMENT0,
                                               GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME, &texture);
    glBindTextureUnit(0, (GLuint)texture);
    glBindSampler(0, picture->renderer->linear_sampler);
    set_directions(view, &seen->eye);
    gl_set_vec4("eye_edges", vec3_of(seen->left, seen->bottom, seen->right), seen->top);
    renderer_cover(picture->renderer, target);
    glBindSampler(0, 0);
    glBindTextureUnit(0, 0);
    return true;
}

bool visor_finish(const struct picture *picture, int eye, const struct target *target, double narrowing,
                  bool opens_panel, struct error *err)
{
    /* It is compiled before it is needed, since that must not hold up a frame later on. */
    if (!shader_use(picture->renderer->shaders, "visor.frag", "", err))
        return false;
    if (narrowing == 0 && !opens_panel)
        return true;
    const struct view *view = &picture->desc.views[eye];
    struct transform panel = transform_compose(transform_invert(view->eye), picture->desc.gear->panel);
    picture_bind_gas(picture, eye);
    set_directions(view, &view->eye);
    gl_set_float("narrowing", narrowing);
    gl_set_float("panel_half_m", opens_panel ? PANEL_SIDE_M / 2 : 0);
    gl_set_mat3("panel_axes", panel.axis);
    gl_set_vec3("panel_middle", panel.origin);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_ZERO, GL_SRC_COLOR, GL_ONE, GL_ZERO);
    renderer_cover(picture->renderer, target);
    glDisable(GL_BLEND);
    return true;
}

bool visor_write_depth(const struct picture *picture, int eye, const struct target *target, struct error *err)
{
    glClearNamedFramebufferfv(target->framebuffer, GL_DEPTH, 0, (float[]){1});
    if (!picture)
        return true;
    if (!shader_use(picture->renderer->shaders, "depth.frag", "", err))
        return false;
    picture_bind_gas(picture, eye);
    gl_set_vec2("planes_m", DEPTH_NEAR_M, DEPTH_FAR_M);
    glEnable(GL_DEPTH_TEST);
    renderer_cover(picture->renderer, target);
    glDisable(GL_DEPTH_TEST);
    return true;
}

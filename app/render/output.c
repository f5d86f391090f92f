#include "render/output.h"

struct layout {
    enum stereo packing;
    int first_eye;
    int eye_width, eye_height;
};

static bool shows_overlay(const struct picture *picture)
{
    return picture->desc.scene.overlay != OVERLAY_OFF && picture->eyes[0].overlay.texture;
}

static bool use_program(const struct picture *picture, const struct layout *layout, const struct target *target,
                        struct error *err)
{
    g_autoptr(GString) defines = g_string_new(NULL);
    SHADER_CONSTANT(defines, STEREO_OFF);
    SHADER_CONSTANT(defines, STEREO_SIDE_BY_SIDE);
    SHADER_CONSTANT(defines, STEREO_ANAGLYPH);
    shader_define(defines, "PACKING", (int)layout->packing);
    shader_define(defines, "DISSOLVES", picture->desc.previous != NULL);
    shader_define(defines, "OVERLAYS", shows_overlay(picture));
    shader_define(defines, "ENCODES", !target->is_linear);
    return shader_use(picture->renderer->shaders, "output.frag", defines->str, err);
}

static bool draw(const struct picture *picture, const struct layout *layout, const struct target *target, double dimmer,
                 struct error *err)
{
    if (!use_program(picture, layout, target, err))
        return false;
    const struct picture_eye *a = &picture->eyes[layout->first_eye], *b = &picture->eyes[1];
    glBindTextures(0, 6,
                   (GLuint[]){a->colors.texture, b->colors.texture, a->previous_colors.texture,
                              b->previous_colors.texture, a->overlay.texture, b->overlay.texture});
    const struct view *view = &picture->desc.views[layout->first_eye];
    double wider = (double)layout->eye_width * view->height / ((double)layout->eye_height * view->width);
    gl_set_vec2("eye_pixels", layout->eye_width, layout->eye_height);
    gl_set_vec2("second_start", target->width - layout->eye_width, target->height - layout->eye_height);
    gl_set_vec2("picture_part", fmin(wider, 1), fmin(1 / wider, 1));
    double used[] = {grade_side(&picture->desc.grade, view->width), grade_side(&picture->desc.grade, view->height)};
    gl_set_vec4("cast_part", vec3_of(used[0] / view->width, used[1] / view->height, (used[0] - 0.5) / view->width),
                (used[1] - 0.5) / view->height);
    gl_set_float("fovea", picture->desc.grade.fovea);
    gl_set_float("previous_mix", picture->desc.scene.previous_mix);
    gl_set_float("dimmer", dimmer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, target->framebuffer);
    glViewport(0, 0, target->width, target->height);
    glBindVertexArray(picture->renderer->vertex_array);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    return true;
}

bool output_eye(const struct picture *picture, int eye, const struct target *target, double dimmer, struct error *err)
{
    return draw(picture, &(struct layout){STEREO_OFF, eye, target->width, target->height}, target, dimmer, err);
}

bool output_picture(const struct picture *picture, const struct target *target, double dimmer, struct error *err)
{
    if (picture->desc.view_count == 1 || picture->desc.is_in_headset)
        return output_eye(picture, 0, target, dimmer, err);
    const struct view *view = &picture->desc.views[0];
    return draw(picture, &(struct layout){picture->desc.scene.stereo, 0, view->width, view->height}, target, dimmer,
                err);
}

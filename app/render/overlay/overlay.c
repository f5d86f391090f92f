#include "render/overlay/overlay.h"

#include "render/overlay/axes.h"
#include "render/overlay/box.h"
#include "render/overlay/cursor.h"
#include "render/overlay/mesh.h"
#include "render/overlay/panels.h"

#include <float.h>

enum { VERTEX_ATTRIBUTES = sizeof(struct vertex) / (4 * sizeof(float)) };

struct overlay {
    struct font *font;
    struct rulers rulers;
    GArray *marks, *panel_marks, *taken, *vertices;
    struct gl_image atlas;
    GLuint framebuffer, vertex_array, buffer;
};

static struct overlay *overlay_create(struct error *err)
{
    struct font *font = font_create(err);
    if (!font)
        return NULL;
    struct overlay *overlay = g_new0(struct overlay, 1);
    overlay->font = font;
    overlay->marks = g_array_new(false, false, sizeof(struct mark));
    overlay->panel_marks = g_array_new(false, false, sizeof(struct mark));
    overlay->taken = g_array_new(false, false, sizeof(struct area));
    overlay->vertices = g_array_new(false, false, sizeof(struct vertex));
    glCreateFramebuffers(1, &overlay->framebuffer);
    glCreateBuffers(1, &overlay->buffer);
    glCreateVertexArrays(1, &overlay->vertex_array);
    glVertexArrayVertexBuffer(overlay->vertex_array, 0, overlay->buffer, 0, sizeof(struct vertex));
    for (GLuint i = 0; i < VERTEX_ATTRIBUTES; i++) {
        glEnableVertexArrayAttrib(overlay->vertex_array, i);
        glVertexArrayAttribFormat(overlay->vertex_array, i, 4, GL_FLOAT, GL_FALSE, i * 4 * (GLuint)sizeof(float));
        glVertexArrayAttribBinding(overlay->vertex_array, i, 0);
    }
    return overlay;
}

void overlay_destroy(struct overlay *overlay)
{
    if (!overlay)
        return;
    glDeleteFramebuffers(1, &overlay->framebuffer);
    glDeleteVertexArrays(1, &overlay->vertex_array);
    glDeleteBuffers(1, &overlay->buffer);
    gl_image_clear(&overlay->atlas);
    g_array_unref(overlay->marks);
    g_array_unref(overlay->panel_marks);
    g_array_unref(overlay->taken);
    g_array_unref(overlay->vertices);
    rulers_clear(&overlay->rulers);
    font_destroy(overlay->font);
    g_free(overlay);
}

/* Panels choose their places first and are drawn last. */
static void lay_out(struct overlay *overlay, struct layout layout)
{
    rulers_update(&overlay->rulers, layout.cube, &layout.crop);
    layout.rulers = &overlay->rulers;
    layout.font = overlay->font;
    layout.taken = g_array_set_size(overlay->taken, 0);
    layout.marks = g_array_set_size(overlay->panel_marks, 0);
    panels_draw(&layout);
    bool is_cube = !layout.desc->subject->atlas;
    if (is_cube)
        cursor_draw_card(&layout);
    layout.marks = g_array_set_size(overlay->marks, 0);
    if (layout.desc->scene.overlay == OVERLAY_ON && is_cube) {
        box_draw(&layout);
        axes_draw(&layout);
    }
    if (is_cube)
        cursor_draw(&layout);
    g_array_append_vals(overlay->marks, overlay->panel_marks->data, overlay->panel_marks->len);
}

static bool upload_glyphs(struct overlay *overlay, struct error *err)
{
    if (!gl_image_fit(&overlay->atlas, GL_R8, ATLAS_SIDE, ATLAS_SIDE, err))
        return false;
    struct atlas *atlas = font_atlas(overlay->font);
    if (atlas->dirty_end)
        glTextureSubImage2D(overlay->atlas.texture, 0, 0, atlas->dirty_start, ATLAS_SIDE,
                            atlas->dirty_end - atlas->dirty_start, GL_RED, GL_UNSIGNED_BYTE,
                            atlas->texels + atlas->dirty_start * ATLAS_SIDE);
    atlas->dirty_start = atlas->dirty_end = 0;
    return true;
}

static enum step try_program(const struct picture *picture, struct error *err)
{
    g_autoptr(GString) defines = g_string_new(NULL);
    SHADER_CONSTANT(defines, PAINT_LINE);
    SHADER_CONSTANT(defines, PAINT_GLYPH);
    SHADER_CONSTANT(defines, PAINT_COLORMAP);
    return shader_try(picture->renderer->shaders, "overlay.frag", defines->str, err);
}

static void set_aperture(const struct view *view)
{
    double across = (view->right - view->left) / view->width, up = (view->top - view->bottom) / view->height;
    gl_set_vec4("pixel_to_place", vec3_of(across, up, view->left), view->bottom);
    gl_set_float("widest_place", view->projection == PROJECTION_FISHEYE ? view->curve.aperture_rad / 2 : FLT_MAX);
}

static bool draw_eye(struct picture *picture, int index, double line_width, struct error *err)
{
    const struct overlay *overlay = picture->overlay;
    const struct view *view = &picture->desc.views[index];
    struct picture_eye *eye = &picture->eyes[index];
    if (!gl_image_fit(&eye->overlay, GL_SRGB8_ALPHA8, view->width, view->height, err))
        return false;
    GArray *vertices = g_array_set_size(overlay->vertices, 0);
    mesh_add(vertices, overlay->marks, view, line_width);
    glNamedBufferData(overlay->buffer, (GLsizeiptr)(vertices->len * sizeof(struct vertex)), vertices->data,
                      GL_STREAM_DRAW);
    glNamedFramebufferTexture(overlay->framebuffer, GL_COLOR_ATTACHMENT0, eye->overlay.texture, 0);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, overlay->framebuffer);
    glViewport(0, 0, view->width, view->height);
    glClearBufferfv(GL_COLOR, 0, (float[4]){0});
    glBindTextures(
        0, 4,
        (GLuint[]){overlay->atlas.texture, picture->desc.subject->colormap, eye->colors.texture, eye->depths.texture});
    gl_set_int("fades", picture->desc.subject->desc.fades);
    gl_set_vec2("cast_part", (double)grade_side(&picture->desc.grade, view->width) / eye->colors.width,
                (double)grade_side(&picture->desc.grade, view->height) / eye->colors.height);
    gl_set_float("fovea", picture->desc.grade.fovea);
    gl_set_vec2("view_pixels", view->width, view->height);
    set_aperture(view);
    glBindVertexArray(overlay->vertex_array);
    glEnable(GL_FRAMEBUFFER_SRGB);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glDrawArrays(GL_TRIANGLES, 0, (GLsizei)vertices->len);
    glDisable(GL_BLEND);
    glDisable(GL_FRAMEBUFFER_SRGB);
    return true;
}

enum step overlay_draw(struct picture *picture, struct error *err)
{
    STEP_THROUGH(try_program(picture, err));
    if (!picture->overlay)
        picture->overlay = overlay_create(err);
    struct overlay *overlay = picture->overlay;
    if (!overlay)
        return STEP_FAILED;
    struct layout layout = layout_start(&picture->desc);
    lay_out(overlay, layout);
    /* Glyphs of earlier sizes and titles have filled it. */
    if (font_atlas(overlay->font)->is_full) {
        font_forget(overlay->font);
        lay_out(overlay, layout);
    }
    bool ok = upload_glyphs(overlay, err);
    for (int i = 0; ok && i < picture->desc.view_count; i++)
        ok = draw_eye(picture, i, layout_line_width(&layout), err);
    return ok ? STEP_DONE : STEP_FAILED;
}

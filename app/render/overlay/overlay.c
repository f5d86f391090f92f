#include "render/overlay/overlay.h"

#include "render/optics.h"
#include "render/overlay/axes.h"
#include "render/overlay/box.h"
#include "render/overlay/brush.h"
#include "render/overlay/card_plots.h"
#include "render/overlay/cursor.h"
#include "render/overlay/markers.h"
#include "render/overlay/mesh.h"
#include "render/overlay/panels.h"
#include "render/overlay/source_card.h"
#include "scene/look.h"

#include <float.h>

enum { VERTEX_ATTRIBUTES = sizeof(struct vertex) / (4 * sizeof(float)) };

struct overlay {
    struct font *font;
    struct rulers rulers;
    GArray *marks, *panel_marks, *taken, *vertices;
    double line_width;
    struct gl_image atlas, card_image;
    struct card *painted; /* whose maps that image holds */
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
    gl_image_clear(&overlay->card_image);
    card_release(overlay->painted);
    g_array_unref(overlay->marks);
    g_array_unref(overlay->panel_marks);
    g_array_unref(overlay->taken);
    g_array_unref(overlay->vertices);
    rulers_clear(&overlay->rulers);
    font_destroy(overlay->font);
    g_free(overlay);
}

static void add_scene_marks(struct overlay *overlay, struct layout layout)
{
    layout.marks = overlay->panel_marks;
    panels_draw(&layout);
    source_card_draw(&layout);
    cursor_draw_card(&layout);
    layout.marks = overlay->marks;
    if (layout.desc->scene.overlay == OVERLAY_ON && !layout.desc->subject->atlas) {
        box_draw(&layout);
        axes_draw(&layout);
    }
    markers_draw(&layout);
    cursor_draw(&layout);
}

/* Panels choose their places first. In a window they cover all else; in a headset their depth decides. */
static void lay_out(struct overlay *overlay, struct layout layout)
{
    rulers_update(&overlay->rulers, layout.cube, &layout.crop, look_span(layout.look, layout.cube));
    layout.rulers = &overlay->rulers;
    layout.font = overlay->font;
    layout.taken = g_array_set_size(overlay->taken, 0);
    g_array_set_size(overlay->marks, 0);
    GArray *panels = layout.marks = g_array_set_size(overlay->panel_marks, 0);
    if (layout.desc->scene.overlay != OVERLAY_OFF)
        add_scene_marks(overlay, layout);
    brush_draw(&layout);
    gear_draw(&layout);
    g_array_insert_vals(overlay->marks, layout.desc->is_in_headset ? 0 : overlay->marks->len, panels->data,
                        panels->len);
    overlay->line_width = layout_line_width(&layout);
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

static bool upload_maps(struct overlay *overlay, struct card *card, struct error *err)
{
    if (card == overlay->painted)
        return true;
    if (!gl_image_fit(&overlay->card_image, GL_RGBA8, CARD_IMAGE_WIDTH, CARD_IMAGE_HEIGHT, err))
        return false;
    card_release(overlay->painted);
    overlay->painted = card_ref(card);
    g_autofree uint8_t *image = card && card->measures ? card_paint_image(card) : NULL;
    if (image)
        glTextureSubImage2D(overlay->card_image.texture, 0, 0, 0, CARD_IMAGE_WIDTH, CARD_IMAGE_HEIGHT, GL_RGBA,
                            GL_UNSIGNED_BYTE, image);
    return true;
}

static enum step try_program(const struct picture *picture, struct error *err)
{
    g_autoptr(GString) defines = g_string_new(NULL);
    SHADER_CONSTANT(defines, PAINT_LINE);
    SHADER_CONSTANT(defines, PAINT_GLYPH);
    SHADER_CONSTANT(defines, PAINT_COLORMAP);
    SHADER_CONSTANT(defines, PAINT_IMAGE);
    SHADER_CONSTANT(defines, PAINT_RING);
    SHADER_CONSTANT(defines, PAINT_SQUARE);
    SHADER_CONSTANT(defines, PAINT_CROSS);
    return shader_try(picture->renderer->shaders, "overlay.frag", defines->str, err);
}

static void set_aperture(const struct view *view)
{
    optics_set_places(view);
    gl_set_float("widest_place", view->projection == PROJECTION_FISHEYE ? view->curve.aperture_rad / 2 : FLT_MAX);
}

/* With the program in use, into the framebuffer that is bound, and blended as the caller has set. */
static void draw_marks(const struct overlay *overlay, const GArray *marks, const struct view *view)
{
    GArray *vertices = g_array_set_size(overlay->vertices, 0);
    mesh_add(vertices, marks, view, overlay->line_width);
    glNamedBufferData(overlay->buffer, (GLsizeiptr)(vertices->len * sizeof(struct vertex)), vertices->data,
                      GL_STREAM_DRAW);
    glViewport(0, 0, view->width, view->height);
    glBindTextureUnit(0, overlay->atlas.texture);
    glBindTextureUnit(5, overlay->card_image.texture);
    set_aperture(view);
    glBindVertexArray(overlay->vertex_array);
    glEnable(GL_FRAMEBUFFER_SRGB);
    glEnable(GL_BLEND);
    glDrawArrays(GL_TRIANGLES, 0, (GLsizei)vertices->len);
    glDisable(GL_BLEND);
    glDisable(GL_FRAMEBUFFER_SRGB);
}

static bool begin_image(const struct overlay *overlay, struct gl_image *image, GLenum format, const struct view *view,
                        float ground, struct error *err)
{
    if (!gl_image_fit(image, format, view->width, view->height, err))
        return false;
    glNamedFramebufferTexture(overlay->framebuffer, GL_COLOR_ATTACHMENT0, image->texture, 0);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, overlay->framebuffer);
    glClearBufferfv(GL_COLOR, 0, (float[4]){ground});
    return true;
}

static bool prepare(struct picture *picture, struct error *err)
{
    if (!picture->overlay)
        picture->overlay = overlay_create(err);
    struct overlay *overlay = picture->overlay;
    if (!overlay)
        return false;
    struct layout layout = layout_start(&picture->desc);
    lay_out(overlay, layout);
    /* Glyphs of earlier sizes and titles have filled it. */
    if (font_atlas(overlay->font)->is_full) {
        font_forget(overlay->font);
        lay_out(overlay, layout);
    }
    return upload_glyphs(overlay, err) && upload_maps(overlay, picture->desc.card, err);
}

enum step overlay_draw(struct picture *picture, struct error *err)
{
    STEP_THROUGH(try_program(picture, err));
    if (!picture->has_solids && !prepare(picture, err))
        return STEP_FAILED;
    const struct picture_desc *desc = &picture->desc;
    gl_set_int("draws_depth", false);
    gl_set_int("fades", desc->subject->desc.fades);
    glBindTextureUnit(1, desc->subject->colormap);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    for (int eye = 0; eye < desc->view_count; eye++) {
        if (!begin_image(picture->overlay, &picture->eyes[eye].overlay, GL_SRGB8_ALPHA8, &desc->views[eye], 0, err))
            return STEP_FAILED;
        picture_bind_gas(picture, eye);
        draw_marks(picture->overlay, picture->overlay->marks, &desc->views[eye]);
    }
    return STEP_DONE;
}

enum step overlay_draw_solids(struct picture *picture, struct error *err)
{
    STEP_THROUGH(try_program(picture, err));
    if (!prepare(picture, err))
        return STEP_FAILED;
    const struct overlay *overlay = picture->overlay;
    GArray *solids = g_array_set_size(overlay->panel_marks, 0);
    for (guint i = 0; i < overlay->marks->len; i++)
        if (mark_is_solid(&g_array_index(overlay->marks, struct mark, i)))
            g_array_append_val(solids, g_array_index(overlay->marks, struct mark, i));
    gl_set_int("draws_depth", true);
    glBindTextureUnit(4, 0); /* it may be the image that is drawn into */
    for (int eye = 0; eye < picture->desc.view_count; eye++) {
        const struct view *view = &picture->desc.views[eye];
        if (!begin_image(overlay, &picture->eyes[eye].solids, GL_R32F, view, 1e9F, err))
            return STEP_FAILED;
        glBlendEquation(GL_MIN);
        draw_marks(overlay, solids, view);
        glBlendEquation(GL_FUNC_ADD);
    }
    return STEP_DONE;
}

bool overlay_draw_panel(const struct picture *picture, const struct target *target, double light, struct error *err)
{
    const struct overlay *overlay = picture->overlay;
    if (try_program(picture, err) != STEP_DONE)
        return false;
    struct view view = {.projection = PROJECTION_PARALLEL,
                        .eye = transform_shift(vec3_of(0, 0, 1)),
                        .right = PANEL_PIXELS,
                        .top = PANEL_PIXELS,
                        .width = target->width,
                        .height = target->height};
    struct sheet sheet = {g_array_set_size(overlay->panel_marks, 0), overlay->font, transform_identity(), false};
    gear_draw_face(&sheet, &picture->desc.gear->face);
    gl_set_int("has_solids", false);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, target->framebuffer);
    glClearBufferfv(GL_COLOR, 0, (float[4]){0, 0, 0, 1});
    glBlendColor((float)light, (float)light, (float)light, 1);
    glBlendFunc(GL_CONSTANT_COLOR, GL_ONE_MINUS_SRC_ALPHA);
    draw_marks(overlay, sheet.marks, &view);
    return true;
}

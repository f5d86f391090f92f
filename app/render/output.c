#include "render/output.h"

enum packing { PACK_ONE, PACK_HALVES, PACK_INTERLEAVED, PACK_COLORS };

/* The rows of what each eye's red, green and blue add to the picture, in linear light. The plain anaglyph gives the red
 * eye the left picture's brightness, so that blue gas does not vanish from it. */
static const float PLAIN_COLORS[2][9] = {{0.3F, 0.55F, 0.15F}, {0, 0, 0, 0.3F, 0.7F, 0, 0.3F, 0, 0.7F}};
/* Eric Dubois's least-squares projection for red and cyan glasses. */
static const float DUBOIS_COLORS[2][9] = {
    {0.437F, 0.449F, 0.164F, -0.062F, -0.062F, -0.024F, -0.048F, -0.050F, -0.017F},
    {-0.011F, -0.032F, -0.007F, 0.377F, 0.761F, 0.009F, -0.026F, -0.093F, 1.234F},
};

struct drawing {
    const struct picture *picture;
    const struct target *target;
    struct channel channel;
    enum stereo stereo;
    int first_eye;
    double scale[2], offset[2]; /* from a place in the eye's whole view to one in the picture */
    double dimmer;
};

static enum packing packing_of(enum stereo stereo)
{
    if (stereo <= STEREO_RIGHT)
        return PACK_ONE;
    if (stereo == STEREO_ANAGLYPH || stereo == STEREO_DUBOIS)
        return PACK_COLORS;
    return stereo >= STEREO_ROWS ? PACK_INTERLEAVED : PACK_HALVES;
}

static bool shows_overlay(const struct picture *picture)
{
    return picture_needs_overlay(&picture->desc) && picture->eyes[0].overlay.texture;
}

static bool use_program(const struct drawing *drawing, struct error *err)
{
    g_autoptr(GString) defines = g_string_new(NULL);
    SHADER_CONSTANT(defines, PACK_HALVES);
    SHADER_CONSTANT(defines, PACK_INTERLEAVED);
    SHADER_CONSTANT(defines, PACK_COLORS);
    shader_define(defines, "PACKING", (int)packing_of(drawing->stereo));
    shader_define(defines, "DISSOLVES", drawing->picture->desc.previous != NULL);
    shader_define(defines, "OVERLAYS", shows_overlay(drawing->picture));
    shader_define(defines, "WARPS", channel_output(&drawing->channel)->warp != NULL);
    shader_define(defines, "SAMPLES", channel_samples(&drawing->channel));
    shader_define(defines, "ENCODES", !drawing->target->is_linear);
    return shader_use(drawing->picture->renderer->shaders, "output.frag", defines->str, err);
}

static void set_picture(const struct drawing *drawing)
{
    const struct picture *picture = drawing->picture;
    const struct picture_eye *a = &picture->eyes[drawing->first_eye], *b = &picture->eyes[1];
    glBindTextures(0, 7,
                   (GLuint[]){a->colors.texture, b->colors.texture, a->previous_colors.texture,
                              b->previous_colors.texture, a->overlay.texture, b->overlay.texture,
                              picture->warp.texture});
    const struct view *view = &picture->desc.views[drawing->first_eye];
    gl_set_vec4("picture_part", vec3_of(drawing->scale[0], drawing->scale[1], drawing->offset[0]), drawing->offset[1]);
    double used[] = {grade_side(&picture->desc.grade, view->width), grade_side(&picture->desc.grade, view->height)};
    gl_set_vec4("cast_part", vec3_of(used[0] / view->width, used[1] / view->height, (used[0] - 0.5) / view->width),
                (used[1] - 0.5) / view->height);
    gl_set_float("fovea", picture->desc.grade.fovea);
    gl_set_float("previous_mix", picture->desc.scene.previous_mix);
    gl_set_float("dimmer", drawing->dimmer);
}

static void set_signal(const struct drawing *drawing)
{
    const struct channel *channel = &drawing->channel;
    const struct output *output = channel_output(channel);
    double left = channel->tile.x - drawing->target->x, bottom = channel->tile.y - drawing->target->y;
    gl_set_vec4("to_pixel",
                vec3_of(output->mirrors[0] ? -1 : 1, output->mirrors[1] ? -1 : 1,
                        output->mirrors[0] ? channel->width - left : left),
                output->mirrors[1] ? channel->height - bottom : bottom);
    int area[2];
    stereo_eye_area(drawing->stereo, channel->width, channel->height, area);
    gl_set_vec2("eye_pixels", area[0], area[1]);
    gl_set_vec2("second_start", channel->width - area[0], channel->height - area[1]);
    gl_set_int("is_stacked", area[1] < channel->height);
    gl_set_vec2("interleave", drawing->stereo != STEREO_ROWS, drawing->stereo != STEREO_COLUMNS);
    glUniformMatrix3fv(gl_uniform("eye_colors"), 2, GL_TRUE,
                       *(drawing->stereo == STEREO_DUBOIS ? DUBOIS_COLORS : PLAIN_COLORS));
    gl_set_int("follows_mesh", output->kind == OUTPUT_MESH);
    gl_set_float("gamma", output->gamma);
    gl_set_float("dither", drawing->target->is_deep ? 0 : 1.0 / 255);
}

static bool draw(const struct drawing *drawing, struct error *err)
{
    if (!use_program(drawing, err))
        return false;
    set_picture(drawing);
    set_signal(drawing);
    renderer_cover(drawing->picture->renderer, drawing->target);
    return true;
}

static bool draw_quad(struct drawing drawing, struct error *err)
{
    bool has_pair = drawing.stereo == STEREO_QUAD_BUFFER, ok = true;
    drawing.stereo = has_pair ? STEREO_OFF : drawing.stereo;
    for (int eye = 0; ok && eye < 2; eye++) {
        drawing.first_eye = has_pair ? eye : 0;
        glNamedFramebufferDrawBuffer(drawing.target->framebuffer, target_eye_buffer(drawing.target, eye));
        ok = draw(&drawing, err);
    }
    return ok;
}

double output_eye_aspect(const struct picture *picture)
{
    const struct picture_desc *desc = &picture->desc;
    const struct view *view = desc->views;
    if (desc->is_in_headset)
        return (double)view->width / view->height;
    return (view->right - view->left) / (view->top - view->bottom);
}

bool output_eye(const struct picture *picture, int eye, const struct target *target, double dimmer, struct error *err)
{
    double aspect = output_eye_aspect(picture);
    double wider = target->width / (target->height * aspect), across = fmin(wider, 1), up = fmin(1 / wider, 1);
    return draw(&(struct drawing){picture,
                                  target,
                                  {.width = target->width, .height = target->height},
                                  STEREO_OFF,
                                  eye,
                                  {across, up},
                                  {(1 - across) / 2, (1 - up) / 2},
                                  dimmer},
                err);
}

bool output_picture(const struct picture *picture, const struct target *target, double dimmer, struct error *err)
{
    const struct picture_desc *desc = &picture->desc;
    if (desc->is_in_headset)
        return output_eye(picture, 0, target, dimmer, err);
    struct view part = desc->views[0], whole = view_whole(&part);
    struct drawing drawing = {picture,
                              target,
                              desc->channel,
                              channel_stereo(&desc->channel, &desc->scene),
                              0,
                              {(double)whole.width / part.width, (double)whole.height / part.height},
                              {-(double)part.whole.x / part.width, -(double)part.whole.y / part.height},
                              dimmer};
    if (target->is_quad)
        return draw_quad(drawing, err);
    bool is_possible = drawing.stereo != STEREO_QUAD_BUFFER;
    drawing.stereo = is_possible ? drawing.stereo : STEREO_OFF;
    return draw(&drawing, err) &&
           (is_possible || error_set(err, "quad-buffer stereo needs a window that was opened for it; "
                                          "choose another format with the setting stereo"));
}

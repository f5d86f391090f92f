#include "render/pattern.h"

#include "render/optics.h"

enum { GROUP_PIXELS = 8 };

/* Where flat patterns hang on a dome. */
static const double CARD_ALTITUDE_DEG = 40;

static struct view view_for(const struct picture_desc *desc, int eye)
{
    return desc->is_in_headset ? desc->views[eye] : channel_view(&desc->channel, &desc->scene, 0);
}

static enum step try_program(const struct picture *picture, bool is_curved, struct error *err)
{
    g_autoptr(GString) defines = g_string_new(NULL);
    SHADER_CONSTANT(defines, PATTERN_EYES);
    SHADER_CONSTANT(defines, PATTERN_GRID);
    SHADER_CONSTANT(defines, PATTERN_CROSSTALK);
    SHADER_CONSTANT(defines, PATTERN_RAMP);
    SHADER_CONSTANT(defines, PATTERN_GRAY);
    SHADER_CONSTANT(defines, PATTERN_DOME);
    optics_define(defines, is_curved);
    return shader_try(picture->renderer->shaders, "pattern.comp", defines->str, err);
}

/* On a venue's screens the lines are at round numbers of its metres, so they run on from one screen to the next. */
static void set_cells(const struct channel *channel, double aspect)
{
    const struct screen *screen = &channel_output(channel)->screen;
    if (!channel->venue || channel->venue->is_dome) {
        gl_set_vec4("to_cells", vec3_of(5 * aspect, 5, 0), 0);
        return;
    }
    double height_m = channel->venue->front.height_m, cell_m = height_m < 1.5 ? 0.1 : height_m < 5 ? 0.25 : 1;
    vec3 centre = vec3_scale(screen_point(screen, 0.5, 0.5), 1 / cell_m);
    gl_set_vec4(
        "to_cells",
        vec3_of(screen->width_m / 2 / cell_m, screen->height_m / 2 / cell_m, vec3_dot(centre, screen->frame.axis[0])),
        vec3_dot(centre, screen->frame.axis[1]));
}

static void set_view(const struct picture_desc *desc, const struct view *view)
{
    struct view whole = view_whole(view), front = channel_front_view(&desc->channel, &desc->scene, 0);
    const struct venue *venue = desc->channel.venue;
    bool is_dome = front.projection == PROJECTION_FISHEYE && !desc->is_in_headset;
    double lean_deg = is_dome ? desc->scene.camera.dome_focus_deg + (venue ? venue->dome.tilt_deg : 0) : 0;
    struct sight sight = sight_of(view, transform_rotation(0, -radians(lean_deg)));
    optics_set_rays(&sight);
    double aspect = (whole.right - whole.left) / (whole.top - whole.bottom);
    gl_set_vec4("to_place", vec3_of(2.0 / whole.width, 2.0 / whole.height, 2.0 * view->whole.x / whole.width - 1),
                2.0 * view->whole.y / whole.height - 1);
    gl_set_float("aspect", aspect);
    set_cells(&desc->channel, aspect);
    gl_set_int("is_round", view_is_curved(&front) || desc->is_in_headset);
    gl_set_float("card_altitude", is_dome ? radians(CARD_ALTITUDE_DEG) : 0);
    gl_set_float("pixel_deg", degrees_of((whole.top - whole.bottom) / whole.height));
    gl_set_int("number", view_is_curved(view) ? 0 : channel_output(&desc->channel)->number);
}

enum step pattern_draw(struct picture *picture, struct error *err)
{
    const struct picture_desc *desc = &picture->desc;
    STEP_THROUGH(try_program(picture, view_is_curved(desc->views), err));
    for (int eye = 0; eye < desc->view_count; eye++) {
        struct view view = view_for(desc, eye);
        struct gl_image *colors = &picture->eyes[eye].colors;
        if (!gl_image_fit(colors, GL_RGBA16F, view.width, view.height, err))
            return STEP_FAILED;
        set_view(desc, &view);
        gl_set_int("pattern", (int)desc->scene.pattern);
        gl_set_int("side", desc->is_in_headset ? 2 * eye - 1 : channel_side(&desc->channel, &desc->scene, eye));
        glBindImageTextures(0, 1, &colors->texture);
        glDispatchCompute((GLuint)(view.width + GROUP_PIXELS - 1) / GROUP_PIXELS,
                          (GLuint)(view.height + GROUP_PIXELS - 1) / GROUP_PIXELS, 1);
    }
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
    return STEP_DONE;
}

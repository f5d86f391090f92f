#include "render/picture.h"

#include "render/overlay/overlay.h"
#include "render/pattern.h"
#include "scene/camera.h"
#include "venue/staging.h"
#include "venue/warp.h"

/* A slow integrated GPU gets through this well before its driver would take it for a hang. */
static const double LONGEST_BAND_WORK = 2e8;
/* The overlay and the output pass, for each pixel. */
static const double PIXEL_WORK = 3;

struct picture_desc picture_describe(const struct scene *scene, const struct channel *channel)
{
    struct picture_desc desc = {.scene = *scene, .channel = *channel, .grade = grade_of_rung(0, scene, false)};
    desc.grade.is_overview = scene->quality == QUALITY_AUTO;
    desc.scene.camera = staging_camera(channel->venue, scene->camera);
    desc.view_count = channel_views(channel, &desc.scene, desc.views);
    return desc;
}

struct picture *picture_create(struct renderer *renderer)
{
    struct picture *picture = g_new0(struct picture, 1);
    picture->renderer = renderer;
    return picture;
}

void picture_destroy(struct picture *picture)
{
    if (!picture)
        return;
    for (struct picture_eye *eye = picture->eyes; eye < picture->eyes + 2; eye++) {
        gl_image_clear(&eye->colors);
        gl_image_clear(&eye->previous_colors);
        gl_image_clear(&eye->depths);
        gl_image_clear(&eye->overlay);
        gl_image_clear(&eye->solids);
    }
    cast_clear(&picture->cast);
    overlay_destroy(picture->overlay);
    picture_stop(picture);
    gl_image_clear(&picture->warp);
    venue_unref(picture->desc.channel.venue);
    g_free(picture);
}

void picture_stop(struct picture *picture)
{
    cast_abandon(&picture->cast);
    g_clear_pointer(&picture->desc.subject, subject_release);
    g_clear_pointer(&picture->desc.previous, subject_release);
    g_clear_pointer(&picture->desc.profile, profile_release);
    g_clear_pointer(&picture->desc.card, card_release);
    g_clear_pointer(&picture->desc.tally, tally_release);
}

void picture_start(struct picture *picture, const struct picture_desc *desc)
{
    subject_ref(desc->subject);
    subject_ref(desc->previous);
    profile_ref(desc->profile);
    card_ref(desc->card);
    tally_ref(desc->tally);
    picture_stop(picture);
    venue_ref(desc->channel.venue);
    picture->has_warp &= channel_output(&desc->channel) == channel_output(&picture->desc.channel);
    venue_unref(picture->desc.channel.venue);
    picture->desc = *desc;
    if (desc->scene.pattern != PATTERN_OFF) {
        picture->desc.scene.overlay = OVERLAY_OFF;
        picture->desc.grade = grade_exact(&desc->scene);
        g_clear_pointer(&picture->desc.previous, subject_release);
    }
    picture->desc.band_work = desc->band_work > 0 ? fmin(desc->band_work, LONGEST_BAND_WORK) : LONGEST_BAND_WORK;
    picture->next_cast = 0;
    picture->has_overlay = picture->has_solids = false;
    picture->is_casting = false;
}

static struct cast_desc describe_cast(const struct picture_desc *desc, int eye, bool is_previous)
{
    struct cast_desc cast = {
        .subject = is_previous ? desc->previous : desc->subject,
        .view = desc->views[eye],
        .grade = desc->grade,
        .scene_to_room = camera_scene_to_room(&desc->scene.camera),
        .source = g_ascii_strtoll(desc->scene.source, NULL, 10),
    };
    cast.view.width = grade_side(&desc->grade, cast.view.width);
    cast.view.height = grade_side(&desc->grade, cast.view.height);
    return cast;
}

double picture_estimate_work(const struct picture_desc *desc)
{
    double work = PIXEL_WORK * desc->views[0].width * desc->views[0].height;
    int casts = desc->scene.pattern != PATTERN_OFF ? 0 : desc->previous ? 2 : 1;
    for (int is_previous = 0; is_previous < casts; is_previous++) {
        struct cast_desc cast = describe_cast(desc, 0, is_previous);
        work += cast_estimate_work(&cast);
    }
    return work * desc->view_count;
}

/* Of a show's overlay, only a catalogue's marks lie among the gas. */
static bool reads_depths(const struct picture_desc *desc)
{
    return desc->is_in_headset || desc->scene.overlay == OVERLAY_ON ||
           (desc->scene.overlay == OVERLAY_SHOW && desc->tally);
}

static bool start_cast(struct picture *picture, int eye_index, bool is_previous, struct error *err)
{
    const struct picture_desc *desc = &picture->desc;
    struct picture_eye *eye = &picture->eyes[eye_index];
    const struct view *view = &desc->views[eye_index];
    struct gl_image *colors = is_previous ? &eye->previous_colors : &eye->colors;
    bool needs_depth = !is_previous && reads_depths(desc);
    if (!gl_image_fit(colors, GL_RGBA16F, view->width, view->height, err) ||
        (needs_depth && !gl_image_fit(&eye->depths, GL_R32F, view->width, view->height, err)))
        return false;
    struct cast_desc cast = describe_cast(desc, eye_index, is_previous);
    cast.colors = colors->texture;
    cast.depths = needs_depth ? eye->depths.texture : 0;
    cast.solids = picture->has_solids ? eye->solids.texture : 0;
    return cast_start(&picture->cast, &cast, err);
}

static bool upload_warp(struct picture *picture, struct error *err)
{
    const struct warp *warp = channel_output(&picture->desc.channel)->warp;
    if (!warp || picture->has_warp)
        return true;
    if (!gl_image_fit(&picture->warp, GL_RGBA32F, warp->size[0], warp->size[1], err))
        return false;
    glTextureSubImage2D(picture->warp.texture, 0, 0, 0, warp->size[0], warp->size[1], GL_RGBA, GL_FLOAT, warp->nodes);
    return picture->has_warp = true;
}

enum step picture_advance(void *pointer, struct error *err)
{
    struct picture *picture = pointer;
    if (!upload_warp(picture, err))
        return STEP_FAILED;
    if (picture->desc.scene.pattern != PATTERN_OFF)
        return pattern_draw(picture, err);
    int eyes = picture->desc.view_count;
    if (picture->desc.is_in_headset && picture_needs_overlay(&picture->desc) && !picture->has_solids) {
        STEP_THROUGH(overlay_draw_solids(picture, err));
        picture->has_solids = true;
    }
    for (; picture->next_cast < (picture->desc.previous ? 2 : 1) * eyes; picture->next_cast++) {
        if (!picture->is_casting && !start_cast(picture, picture->next_cast % eyes, picture->next_cast >= eyes, err))
            return STEP_FAILED;
        picture->is_casting = true;
        STEP_THROUGH(cast_advance(&picture->cast, picture->desc.band_work, err));
        picture->is_casting = false;
    }
    if (picture_needs_overlay(&picture->desc) && !picture->has_overlay) {
        STEP_THROUGH(overlay_draw(picture, err));
        picture->has_overlay = true;
    }
    return STEP_DONE;
}

void picture_bind_gas(const struct picture *picture, int eye)
{
    const struct picture_desc *desc = &picture->desc;
    const struct picture_eye *images = &picture->eyes[eye];
    const struct view *view = &desc->views[eye];
    enum transfer transfer = desc->subject->desc.look.transfer;
    glBindTextures(2, 3, (GLuint[]){images->colors.texture, images->depths.texture, images->solids.texture});
    gl_set_vec2("cast_part", (double)grade_side(&desc->grade, view->width) / images->colors.width,
                (double)grade_side(&desc->grade, view->height) / images->colors.height);
    gl_set_float("fovea", desc->grade.fovea);
    gl_set_vec2("view_pixels", view->width, view->height);
    gl_set_int("has_solids", picture->has_solids);
    gl_set_int("gas_is_projected", transfer_has(transfer, TRANSFER_PROJECTS) || desc->subject->atlas);
}

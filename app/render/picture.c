#include "render/picture.h"

#include "scene/camera.h"

/* A slow integrated GPU gets through this well before its driver would take it for a hang. */
static const double LONGEST_BAND_SAMPLES = 2e8;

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
    }
    cast_clear(&picture->cast);
    subject_release(picture->desc.subject);
    subject_release(picture->desc.previous);
    g_free(picture);
}

void picture_start(struct picture *picture, const struct picture_desc *desc)
{
    struct subject *released[] = {picture->desc.subject, picture->desc.previous};
    picture->desc = *desc;
    subject_ref(desc->subject);
    if (desc->previous)
        subject_ref(desc->previous);
    subject_release(released[0]);
    subject_release(released[1]);
    picture->band_samples = LONGEST_BAND_SAMPLES;
    picture->next_cast = 0;
    picture->is_casting = false;
}

static bool start_cast(struct picture *picture, int eye_index, bool is_previous, struct error *err)
{
    const struct picture_desc *desc = &picture->desc;
    struct picture_eye *eye = &picture->eyes[eye_index];
    const struct view *view = &desc->views[eye_index];
    struct gl_image *colors = is_previous ? &eye->previous_colors : &eye->colors;
    bool needs_depth = !is_previous && desc->scene.overlay == TOGGLE_ON;
    if (!gl_image_fit(colors, GL_RGBA16F, view->width, view->height, err) ||
        (needs_depth && !gl_image_fit(&eye->depths, GL_R32F, view->width, view->height, err)))
        return false;
    return cast_start(&picture->cast,
                      &(struct cast_desc){
                          .subject = is_previous ? desc->previous : desc->subject,
                          .view = *view,
                          .scene_to_room = camera_scene_to_room(&desc->scene.camera),
                          .colors = colors->texture,
                          .depths = needs_depth ? eye->depths.texture : 0,
                      },
                      err);
}

enum step picture_advance(void *pointer, struct error *err)
{
    struct picture *picture = pointer;
    int eyes = picture->desc.view_count;
    for (; picture->next_cast < (picture->desc.previous ? 2 : 1) * eyes; picture->next_cast++) {
        if (!picture->is_casting && !start_cast(picture, picture->next_cast % eyes, picture->next_cast >= eyes, err))
            return STEP_FAILED;
        picture->is_casting = true;
        STEP_THROUGH(cast_advance(&picture->cast, picture->band_samples, err));
        picture->is_casting = false;
    }
    return STEP_DONE;
}

bool picture_draw(struct picture *picture, const struct picture_desc *desc, struct error *err)
{
    picture_start(picture, desc);
    return renderer_work(picture_advance, picture, INFINITY, err) == STEP_DONE;
}

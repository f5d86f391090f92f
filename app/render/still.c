#include "render/still.h"

#include "render/detail.h"
#include "scene/camera.h"
#include "scene/cursor.h"

struct subject_desc still_subject_desc(const struct scene *scene, struct content *content)
{
    struct subject_desc desc = {.is_graded = scene->quality == QUALITY_AUTO,
                                .look = scene->look,
                                .content = content,
                                .skips = scene->skip == TOGGLE_ON,
                                .is_curved = projection_is_curved(scene->camera.projection),
                                .fades = scene->stereo != STEREO_OFF};
    desc.detail = detail_choose(content, &scene->look, NULL, camera_scene_to_room(&scene->camera), NULL);
    return desc;
}

struct picture_desc still_picture_desc(const struct scene *scene, int width, int height)
{
    struct picture_desc desc = {.scene = *scene, .grade = grade_of_rung(0, scene, false)};
    desc.grade.is_overview = scene->quality == QUALITY_AUTO;
    desc.view_count = camera_views(scene, width, height, desc.views);
    return desc;
}

struct still *still_create(struct renderer *renderer, const struct still_desc *desc)
{
    struct still *still = g_new0(struct still, 1);
    still->scene = *desc->scene;
    still->band_work = desc->band_work;
    still->width = desc->width;
    still->height = desc->height;
    struct subject_desc subject = still_subject_desc(desc->scene, desc->content);
    still->subject = subject_create(renderer, &subject);
    if (desc->previous_content && desc->scene->previous_mix > 0) {
        struct scene before = *desc->scene;
        before.look = before.previous;
        subject = still_subject_desc(&before, desc->previous_content);
        still->previous = subject_create(renderer, &subject);
    }
    struct cube *cube = desc->content->layers[ROLE_FIRST]->cube;
    int voxel[3];
    if (desc->scene->overlay == OVERLAY_ON && cursor_voxel(desc->scene->cursor, cube, voxel))
        still->profile = profile_start(cube, voxel[0], voxel[1]);
    return still;
}

void still_destroy(struct still *still)
{
    if (!still)
        return;
    picture_destroy(still->picture);
    subject_release(still->subject);
    subject_release(still->previous);
    profile_release(still->profile);
    g_free(still->pixels);
    g_free(still);
}

static bool read_pixels(struct still *still, struct error *err)
{
    GLuint texture = gl_texture(GL_TEXTURE_2D, GL_RGBA8, (int[]){still->width, still->height, 1}, err);
    if (!texture)
        return false;
    struct target target = {.width = still->width, .height = still->height};
    glCreateFramebuffers(1, &target.framebuffer);
    glNamedFramebufferTexture(target.framebuffer, GL_COLOR_ATTACHMENT0, texture, 0);
    bool ok = output_picture(still->picture, &target, scene_light(&still->scene), err);
    if (ok) {
        size_t bytes = (size_t)still->width * (size_t)still->height * 3;
        still->pixels = g_malloc(bytes);
        glGetTextureImage(texture, 0, GL_RGB, GL_UNSIGNED_BYTE, (GLsizei)bytes, still->pixels);
    }
    glDeleteFramebuffers(1, &target.framebuffer);
    glDeleteTextures(1, &texture);
    return ok;
}

enum step still_advance(void *pointer, struct error *err)
{
    struct still *still = pointer;
    STEP_THROUGH(subject_advance(still->subject, err));
    if (still->previous)
        STEP_THROUGH(subject_advance(still->previous, err));
    if (still->profile && !profile_is_done(still->profile))
        return STEP_WAITING;
    if (!still->picture) {
        struct picture_desc desc = still_picture_desc(&still->scene, still->width, still->height);
        desc.subject = still->subject;
        desc.previous = still->previous;
        desc.band_work = still->band_work;
        desc.profile = still->profile;
        still->picture = picture_create(still->subject->renderer);
        picture_start(still->picture, &desc);
    }
    STEP_THROUGH(picture_advance(still->picture, err));
    return still->pixels || read_pixels(still, err) ? STEP_DONE : STEP_FAILED;
}

#include "render/subject.h"

#include "render/caster/specialise.h"
#include "render/detail.h"
#include "scene/camera.h"
#include "scene/colormap.h"
#include "scene/look.h"

/* A larger crop would keep its picture waiting, and has much the cube's own levels. */
enum { MOST_FOCUS_VOXELS = 1 << 24 };

struct subject_desc subject_describe(const struct scene *scene, struct content *content, struct venue *venue)
{
    struct subject_desc desc = {.is_graded = scene->quality == QUALITY_AUTO,
                                .look = scene->look,
                                .content = content,
                                .mask_revision = content_mask_revision(content),
                                .skips = scene->skip == TOGGLE_ON,
                                .is_curved = channels_are_curved(venue, scene),
                                .fades = scene->stereo != STEREO_OFF};
    desc.detail = detail_choose(content, &scene->look, NULL, camera_scene_to_room(&scene->camera), NULL);
    return desc;
}

static struct extract *measure_focus(const struct subject *subject)
{
    const struct look *look = &subject->desc.look;
    struct region whole = cube_region(subject_cube(subject));
    struct extract_desc desc = {.content = subject->desc.content,
                                .roles[ROLE_FIRST] = true,
                                .region = look_span(look, subject_cube(subject)),
                                .is_measured = true};
    size_t voxels = region_voxels(&desc.region);
    look_gaussian_taps(look, desc.taps);
    bool is_wanted = look->ratio == RATIO_OFF && voxels < region_voxels(&whole) && voxels <= MOST_FOCUS_VOXELS;
    return is_wanted ? extract_acquire(subject->renderer->extracts, &desc) : NULL;
}

struct subject *subject_create(struct renderer *renderer, const struct subject_desc *desc)
{
    struct subject *subject = g_new0(struct subject, 1);
    subject->holders = 1;
    subject->renderer = renderer;
    subject->desc = *desc;
    subject->asked = desc->look;
    subject->negated = g_ptr_array_new_with_free_func((GDestroyNotify)distribution_destroy);
    struct layer *const *layers = content_ref(desc->content)->layers;
    struct look *look = &subject->desc.look;
    look->ratio = layers[ROLE_SECOND] ? look->ratio : RATIO_OFF;
    look->mask = layers[ROLE_MASK] || desc->mask_revision ? look->mask : MASK_OFF;
    /* A source's colour tells a place, as a position's does. */
    look->color = look_colors_sources(look) ? COLOR_POSITION : look_color(look);
    subject->atlas = content_scenery(desc->content) ? atlas_acquire(renderer, desc->content) : NULL;
    subject->focus = measure_focus(subject);
    return subject;
}

struct subject *subject_ref(struct subject *subject)
{
    if (subject)
        subject->holders++;
    return subject;
}

void subject_release(struct subject *subject)
{
    if (!subject || --subject->holders > 0)
        return;
    glDeleteTextures(1, &subject->colormap);
    part_clear(&subject->whole);
    part_clear(&subject->detail);
    extract_release(subject->focus);
    atlas_release(subject->atlas);
    g_ptr_array_unref(subject->negated);
    content_unref(subject->desc.content);
    g_free(subject);
}

bool subject_matches(const struct subject *subject, const struct subject_desc *desc)
{
    return subject->desc.content == desc->content && subject->desc.skips == desc->skips &&
           subject->desc.fades == desc->fades && subject->desc.hides == desc->hides &&
           subject->desc.is_graded == desc->is_graded && subject->desc.is_curved == desc->is_curved &&
           subject->desc.mask_revision == desc->mask_revision && region_equal(&subject->desc.detail, &desc->detail) &&
           look_equal(&subject->asked, &desc->look);
}

static const struct distribution *with_signal(struct subject *subject, const struct distribution *distribution)
{
    if (subject->desc.look.signal == SIGNAL_POSITIVE)
        return distribution;
    struct distribution *negated = distribution_negate(distribution);
    g_ptr_array_add(subject->negated, negated);
    return negated;
}

static const struct distribution *as_smoothed(struct subject *subject, enum role role)
{
    const struct volume *volume = subject->whole.volumes[role];
    if (!volume)
        return NULL;
    if (subject->whole.extract)
        return with_signal(subject, subject->whole.extract->distributions[role]);
    return with_signal(subject,
                       volume->smoothed ? volume->smoothed : subject->desc.content->layers[role]->distribution);
}

/* A crop that is blank, or could not be read, gets the cube's levels. */
static const struct distribution *in_focus(struct subject *subject)
{
    const struct distribution *distribution = subject->focus ? subject->focus->distributions[ROLE_FIRST] : NULL;
    return distribution && distribution->count ? with_signal(subject, distribution) : NULL;
}

static GLuint create_colormap(const struct look *look, struct error *err)
{
    GLuint texture = gl_texture(GL_TEXTURE_1D, GL_RGBA8, (int[]){COLORMAP_ENTRIES, 1, 1}, err);
    uint8_t entries[COLORMAP_ENTRIES][4];
    int colormap = colormap_of_look(look);
    for (int i = 0; i < COLORMAP_ENTRIES; i++)
        colormap_bytes(colormap, i / (COLORMAP_ENTRIES - 1.0), entries[i]);
    if (texture)
        glTextureSubImage1D(texture, 0, 0, COLORMAP_ENTRIES, GL_RGBA, GL_UNSIGNED_BYTE, entries);
    return texture;
}

static bool resolve_look(struct subject *subject, struct error *err)
{
    subject->distributions = (struct tone_data){
        .raw = with_signal(subject, subject->desc.content->layers[ROLE_FIRST]->distribution),
        .smoothed = as_smoothed(subject, ROLE_FIRST),
        .second = as_smoothed(subject, ROLE_SECOND),
        .focus = in_focus(subject),
    };
    subject->tone = tone_resolve(&subject->desc.look, &subject->distributions);
    subject->colormap = create_colormap(&subject->desc.look, err);
    return subject->colormap != 0;
}

static enum step measure_smoothed(struct subject *subject, struct error *err)
{
    for (enum role role = 0; role < ROLE_COUNT; role++)
        if (subject->whole.volumes[role] && subject->whole.volumes[role]->unsmoothed)
            STEP_THROUGH(volume_measure(subject->whole.volumes[role], err));
    return STEP_DONE;
}

enum step subject_advance(void *pointer, struct error *err)
{
    struct subject *subject = pointer;
    if (subject->is_ready)
        return STEP_DONE;
    STEP_THROUGH(part_fill(&subject->whole, subject, NULL, err));
    STEP_THROUGH(measure_smoothed(subject, err));
    if (subject->focus && !extract_is_done(subject->focus))
        return STEP_WAITING;
    if (!subject->colormap && !resolve_look(subject, err))
        return STEP_FAILED;
    if (subject->atlas)
        STEP_THROUGH(atlas_advance(subject->atlas, err));
    STEP_THROUGH(part_finish(&subject->whole, subject, err));
    if (region_voxels(&subject->desc.detail)) {
        STEP_THROUGH(part_fill(&subject->detail, subject, &subject->desc.detail, err));
        STEP_THROUGH(part_finish(&subject->detail, subject, err));
    }
    subject->is_ready = true;
    return STEP_DONE;
}

bool subject_is_partial(const struct subject *subject)
{
    struct region crop = look_crop(&subject->desc.look, subject_cube(subject));
    return content_is_overview(subject->desc.content) && region_voxels(&subject->desc.detail) < region_voxels(&crop);
}

bool subject_carries(const struct subject *subject)
{
    return subject->whole.volumes[ROLE_FIRST]->brick_count > 1 || region_voxels(&subject->desc.detail);
}

const struct layer *subject_second_layer(const struct subject *subject)
{
    return subject->desc.look.ratio == RATIO_OFF ? NULL : subject->desc.content->layers[ROLE_SECOND];
}

bool subject_is_model(const struct subject *subject)
{
    const struct layer *second = subject_second_layer(subject);
    return subject_cube(subject)->is_model || (second && second->cube->is_model);
}

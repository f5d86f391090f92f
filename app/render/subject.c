#include "render/subject.h"

#include "render/specialise.h"
#include "scene/colormap.h"
#include "scene/look.h"

struct subject *subject_create(struct renderer *renderer, const struct subject_desc *desc)
{
    struct subject *subject = g_rc_box_new0(struct subject);
    subject->renderer = renderer;
    subject->desc = *desc;
    subject->asked = desc->look;
    subject->negated = g_ptr_array_new_with_free_func((GDestroyNotify)distribution_destroy);
    struct layer *const *layers = content_ref(desc->content)->layers;
    struct look *look = &subject->desc.look;
    look->ratio = layers[ROLE_SECOND] ? look->ratio : RATIO_OFF;
    look->mask = layers[ROLE_MASK] ? look->mask : MASK_OFF;

    int taps[3];
    look_gaussian_taps(look, taps);
    struct volume **volumes = subject->whole.volumes;
    volumes[ROLE_FIRST] = volume_acquire(renderer, layers[ROLE_FIRST]->field, taps);
    if (layers[ROLE_SECOND] && look->ratio != RATIO_OFF)
        volumes[ROLE_SECOND] = volume_acquire(renderer, layers[ROLE_SECOND]->field, taps);
    if (layers[ROLE_MASK] && look->mask != MASK_OFF)
        volumes[ROLE_MASK] = volume_acquire(renderer, layers[ROLE_MASK]->field, (int[]){1, 1, 1});
    return subject;
}

struct subject *subject_ref(struct subject *subject)
{
    return g_rc_box_acquire(subject);
}

static void clear_subject(void *pointer)
{
    struct subject *subject = pointer;
    glDeleteTextures(1, &subject->colormap);
    boxes_release(subject->whole.boxes);
    for (enum role role = 0; role < ROLE_COUNT; role++)
        volume_release(subject->whole.volumes[role]);
    g_ptr_array_unref(subject->negated);
    content_unref(subject->desc.content);
}

void subject_release(struct subject *subject)
{
    if (subject)
        g_rc_box_release_full(subject, clear_subject);
}

bool subject_matches(const struct subject *subject, const struct subject_desc *desc)
{
    return subject->desc.content == desc->content && subject->desc.skips == desc->skips &&
           subject->desc.fades == desc->fades && look_equal(&subject->asked, &desc->look);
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
    return with_signal(subject,
                       volume->smoothed ? volume->smoothed : subject->desc.content->layers[role]->distribution);
}

static GLuint create_colormap(const struct look *look, struct error *err)
{
    GLuint texture = gl_texture(GL_TEXTURE_1D, GL_RGBA8, (int[]){COLORMAP_ENTRIES, 1, 1}, err);
    uint8_t entries[COLORMAP_ENTRIES][4] = {{0}};
    int colormap = colormap_of_look(look);
    for (int i = 0; i < COLORMAP_ENTRIES; i++) {
        double rgb[3];
        colormap_color(colormap, i / (COLORMAP_ENTRIES - 1.0), rgb);
        for (int channel = 0; channel < 3; channel++)
            entries[i][channel] = (uint8_t)lround(255 * rgb[channel]);
    }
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
    };
    subject->tone = tone_resolve(&subject->desc.look, &subject->distributions);
    struct box_criteria criteria = specialise_criteria(subject, &subject->whole);
    if (subject->desc.skips && specialise_may_skip(subject))
        subject->whole.boxes = boxes_acquire(subject->whole.volumes[ROLE_FIRST], criteria);
    subject->colormap = create_colormap(&subject->desc.look, err);
    return subject->colormap != 0;
}

enum step subject_advance(void *pointer, struct error *err)
{
    struct subject *subject = pointer;
    if (subject->is_ready)
        return STEP_DONE;
    for (enum role role = 0; role < ROLE_COUNT; role++) {
        struct volume *volume = subject->whole.volumes[role];
        if (volume)
            STEP_THROUGH(volume_fill(volume, err));
        if (volume && volume->unsmoothed)
            STEP_THROUGH(volume_measure(volume, err));
    }
    if (!subject->colormap && !resolve_look(subject, err))
        return STEP_FAILED;
    if (subject->whole.boxes)
        STEP_THROUGH(boxes_advance(subject->whole.boxes, err));
    struct variant variant = {.carries = subject->whole.volumes[ROLE_FIRST]->brick_count > 1};
    g_autofree char *defines = specialise_defines(subject, &subject->whole, variant);
    STEP_THROUGH(shader_try(subject->renderer->shaders, "cast.comp", defines, err));
    subject->is_ready = true;
    return STEP_DONE;
}

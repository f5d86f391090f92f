#include "render/part.h"

#include "render/caster/specialise.h"
#include "render/scenery/scenery_pass.h"
#include "render/volume/pilot.h"
#include "scene/look.h"

static const int NO_TAPS[3] = {1, 1, 1};

static bool uses_role(const struct look *look, enum role role)
{
    return role == ROLE_FIRST || (role == ROLE_SECOND && look->ratio != RATIO_OFF);
}

/* Returns false where the content's own fields will do. */
static bool describe_extract(const struct subject *subject, const struct region *region, struct extract_desc *desc)
{
    const struct look *look = &subject->desc.look;
    *desc = (struct extract_desc){.content = subject->desc.content};
    for (enum role role = 0; role < ROLE_COUNT; role++)
        desc->roles[role] = uses_role(look, role);
    if (region) {
        desc->region = region_grow(region, BRICK_HALO, subject_cube(subject)->shape);
        return true;
    }
    desc->binning = content_binning(desc->content);
    if (desc->binning == BINNING_MAX && look->signal == SIGNAL_NEGATIVE)
        desc->binning = BINNING_MIN;
    bool smooths = look_gaussian_taps(look, desc->taps);
    return content_is_overview(desc->content) && (smooths || desc->binning == BINNING_MIN);
}

static enum step acquire_volumes(struct part *part, const struct subject *subject, const struct region *region,
                                 struct error *err)
{
    struct extract_desc desc;
    if (describe_extract(subject, region, &desc) && !part->extract)
        part->extract = extract_acquire(subject->renderer->extracts, &desc);
    if (part->extract && !extract_is_done(part->extract))
        return STEP_WAITING;
    if (part->extract && part->extract->has_failed) {
        *err = part->extract->err;
        return STEP_FAILED;
    }
    int taps[3];
    look_gaussian_taps(&subject->desc.look, taps);
    bool is_smoothed_already = part->extract && !region;
    for (enum role role = 0; role < ROLE_COUNT; role++) {
        if (!desc.roles[role])
            continue;
        struct field *field = part->extract ? part->extract->fields[role] : desc.content->layers[role]->field;
        part->volumes[role] = volume_acquire(subject->renderer, field, is_smoothed_already ? NO_TAPS : taps);
    }
    if (subject->desc.look.mask != MASK_OFF)
        part->stencil = stencil_acquire(part->volumes[ROLE_FIRST], content_mask(desc.content));
    return STEP_DONE;
}

enum step part_fill(struct part *part, const struct subject *subject, const struct region *region, struct error *err)
{
    if (!part->volumes[ROLE_FIRST])
        STEP_THROUGH(acquire_volumes(part, subject, region, err));
    for (enum role role = 0; role < ROLE_COUNT; role++)
        if (part->volumes[role])
            STEP_THROUGH(volume_fill(part->volumes[role], err));
    return part->stencil ? stencil_advance(part->stencil, subject->desc.mask_revision, err) : STEP_DONE;
}

static enum step compile(const struct part *part, const struct subject *subject, bool recasts, struct error *err)
{
    static const struct grade grades[] = {{.step = 1}, {.step = 2}, {.step = 2, .nearest = 0.5}};
    /* A part that is made for a subject that is ready is one of a stream. */
    struct variant variant = {.carries = subject->is_ready || subject_carries(subject),
                              .recasts = recasts,
                              .is_curved = subject->desc.is_curved};
    enum step all = STEP_DONE;
    size_t count = !subject->desc.is_graded ? 1 : grade_allows_nearest(&subject->desc.look) ? 3 : 2;
    for (size_t i = 0; i < count && all != STEP_FAILED; i++) {
        variant.grade = grades[i];
        g_autofree char *defines = specialise_defines(subject, part, &variant);
        enum step step = shader_try(subject->renderer->shaders, "cast.comp", defines, err);
        all = step == STEP_DONE ? all : step;
    }
    return all;
}

static enum step choose_boxes(struct part *part, const struct subject *subject, struct error *err)
{
    struct box_criteria criteria = specialise_criteria(subject, part);
    if (specialise_seeks_peaks(&subject->desc.look)) {
        STEP_THROUGH(pilot_advance(part->volumes[ROLE_FIRST], err));
        part->has_floor = specialise_peak_criteria(subject, part, &criteria);
    }
    if (part->has_floor || specialise_may_skip(subject))
        part->boxes = boxes_acquire(part->volumes[ROLE_FIRST], criteria);
    return STEP_DONE;
}

enum step part_finish(struct part *part, const struct subject *subject, struct error *err)
{
    if (subject->atlas)
        STEP_THROUGH(scenery_pass_compile(subject->atlas, err));
    else if (!part->boxes && subject->desc.skips && subject->desc.look.mask != MASK_ONLY)
        STEP_THROUGH(choose_boxes(part, subject, err));
    if (part->boxes)
        STEP_THROUGH(boxes_advance(part->boxes, err));
    if (part->has_floor)
        STEP_THROUGH(compile(part, subject, true, err));
    return compile(part, subject, false, err);
}

void part_clear(struct part *part)
{
    boxes_release(part->boxes);
    stencil_release(part->stencil);
    for (enum role role = 0; role < ROLE_COUNT; role++)
        volume_release(part->volumes[role]);
    extract_release(part->extract);
    *part = (struct part){0};
}

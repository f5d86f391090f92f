/* A part: a block of a subject's cube on the GPU. It is the whole cube, an overview of it, or a region. */
#pragma once

#include "render/volume/stencil.h"
#include "show/extract.h"

struct subject;

/* Start with zeroes. The roles that the look does not use stay NULL. */
struct part {
    struct extract *extract; /* where its fields are not the content's own */
    struct volume *volumes[ROLE_COUNT];
    struct stencil *stencil; /* in place of a volume for the mask */
    struct boxes *boxes;
    bool has_floor; /* the boxes leave out low values that pass the thresholds, so some rays are cast again */
};

/* Loads, uploads and smooths the part. `region` is NULL for the whole cube; a region gets a halo of its own. */
enum step part_fill(struct part *part, const struct subject *subject, const struct region *region, struct error *err);
/* Finds what can be skipped and compiles the caster, once the subject's tone is known. */
enum step part_finish(struct part *part, const struct subject *subject, struct error *err);
void part_clear(struct part *part);

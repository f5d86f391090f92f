/* A subject: a look together with all that the GPU needs to draw it from any side. It is prepared in slices and
 * used only once whole, so what is on display never waits. Subjects share whatever they have in common. */
#pragma once

#include "render/boxes.h"
#include "scene/tone.h"
#include "show/content.h"

struct subject_desc {
    struct look look;
    struct content *content;
    bool skips;
    bool fades; /* it is seen in stereo */
};

/* A block of the cube on the GPU. The roles that the look does not use are NULL. */
struct part {
    struct volume *volumes[ROLE_COUNT];
    struct boxes *boxes;
};

struct subject {
    struct renderer *renderer;
    struct subject_desc desc; /* a ratio or a mask that has no file is off */
    struct look asked;        /* the look as it was given */
    struct part whole;
    /* The rest is set once the subject is ready. Distributions have the look's signal applied. */
    struct tone_data distributions;
    struct tone tone;
    GLuint colormap;

    GPtrArray *negated;
    bool is_ready;
};

struct subject *subject_create(struct renderer *renderer, const struct subject_desc *desc);
struct subject *subject_ref(struct subject *subject);
void subject_release(struct subject *subject); /* Accepts NULL. */

bool subject_matches(const struct subject *subject, const struct subject_desc *desc);

/* For renderer_work. */
enum step subject_advance(void *subject, struct error *err);

static inline const struct cube *subject_cube(const struct subject *subject)
{
    return subject->desc.content->layers[ROLE_FIRST]->cube;
}

/* A subject: a look together with all that the GPU needs to draw it from any side. It is prepared in slices and
 * used only once whole, so what is on display never waits. Subjects share whatever they have in common. */
#pragma once

#include "render/part.h"
#include "render/scenery/atlas.h"
#include "scene/tone.h"
#include "show/content.h"
#include "venue/channel.h"

struct subject_desc {
    struct look look;
    struct content *content;
    bool skips;
    bool fades;           /* it is seen in stereo */
    bool hides;           /* its views have hidden cells */
    bool is_curved;       /* so are its views, most likely: their shaders are compiled ahead */
    bool is_graded;       /* it may be drawn at a coarse grade */
    struct region detail; /* of a cube that is held as an overview, the part of the crop to hold in full */
    int mask_revision;    /* it shows this one or a later */
};

struct subject {
    struct renderer *renderer;
    struct subject_desc desc; /* a ratio or a mask that has no file is off, and the colouring is never auto */
    struct look asked;        /* the look as it was given */
    struct part whole, detail;
    struct extract *focus;       /* measures a crop that is in focus; else NULL */
    struct scenery_atlas *atlas; /* of scenery, which is drawn in place of the parts; else NULL */
    /* The rest is set once the subject is ready. Distributions have the look's signal applied. */
    struct tone_data distributions;
    struct tone tone;
    GLuint colormap;

    GPtrArray *negated;
    bool is_ready;
    int holders;
};

/* What a scene asks for in a venue, which may be NULL. */
struct subject_desc subject_describe(const struct scene *scene, struct content *content, struct venue *venue);

struct subject *subject_create(struct renderer *renderer, const struct subject_desc *desc);
struct subject *subject_ref(struct subject *subject); /* Both accept NULL. */
void subject_release(struct subject *subject);

bool subject_matches(const struct subject *subject, const struct subject_desc *desc);

/* For renderer_work. */
enum step subject_advance(void *pointer, struct error *err);

/* Whether some of what it shows is held only as an overview. */
bool subject_is_partial(const struct subject *subject);
/* Whether its rays pass through more than one brick. */
bool subject_carries(const struct subject *subject);

/* NULL unless it shows a ratio. */
const struct layer *subject_second_layer(const struct subject *subject);
/* Whether any cube that it shows is a model. */
bool subject_is_model(const struct subject *subject);

static inline const struct cube *subject_cube(const struct subject *subject)
{
    return subject->desc.content->layers[ROLE_FIRST]->cube;
}

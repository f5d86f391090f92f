/* A cast: one subject seen in one view, drawn pass by pass and band by band. */
#pragma once

#include "render/caster/pass.h"

struct cast_desc {
    struct subject *subject; /* it must outlive the cast */
    struct view view;        /* at the size that is cast */
    struct grade grade;
    struct transform scene_to_room;
    int64_t source; /* in hand, or 0 */
    GLuint colors;  /* RGBA16F, at least as large as the view: linear, premultiplied */
    GLuint depths;  /* R32F: the depth of the gas in the eye's frame, in metres; may be 0 */
    GLuint solids;  /* R32F, over the whole view at any size: the depth at which each ray ends; may be 0 */
};

/* Its memory is kept from one cast to the next. Start with zeroes. */
struct cast {
    struct cast_desc desc;
    GArray *passes;
    guint next_pass;
    int next_row;
    bool is_marked;
    struct part streamed;
    struct guides guides;
    GLuint states;
    int states_size[3];
};

/* In samples of the plain loop. */
double cast_estimate_work(const struct cast_desc *desc);

bool cast_start(struct cast *cast, const struct cast_desc *desc, struct error *err);
/* Does one band, of about this much work. */
enum step cast_advance(struct cast *cast, double work, struct error *err);
/* Lets go of whatever an unfinished cast was reading. */
void cast_abandon(struct cast *cast);
void cast_clear(struct cast *cast);

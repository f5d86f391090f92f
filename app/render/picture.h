/* A picture: the scene drawn for each eye, in linear light, ready for the output pass. */
#pragma once

#include "cube/profile.h"
#include "render/caster/cast.h"
#include "render/overlay/gear.h"
#include "review/card.h"
#include "review/tally.h"
#include "venue/channel.h"

struct picture_desc {
    struct scene scene;
    struct subject *subject;  /* the scene's look, ready */
    struct subject *previous; /* what it is dissolving from, or NULL */
    struct view views[2];     /* all of one size */
    int view_count;
    struct channel channel; /* what they are the views of, outside a headset */
    struct grade grade;
    double band_work; /* how much one slice draws; by default as much as is safe */
    bool is_in_headset;
    const struct gear *gear; /* in a headset; it must outlive the picture */
    struct profile *profile; /* done, and through the cursor or where that has just been; may be NULL */
    struct card *card;       /* done; may be NULL, and is shown only if it is of the scene's source */
    struct tally *tally;     /* without one there are no markers */
};

struct picture_eye {
    struct gl_image colors, previous_colors, depths;
    struct gl_image solids;  /* in a headset: the depth of the nearest controller or panel, where rays end */
    struct gl_image overlay; /* linear, premultiplied; unless the overlay is off */
};

struct picture {
    struct renderer *renderer;
    struct picture_desc desc;
    struct picture_eye eyes[2];
    struct gl_image warp; /* of its channel, if that has one */
    bool has_warp;

    struct cast cast;
    int next_cast;
    bool is_casting;
    struct overlay *overlay;
    bool has_overlay, has_solids;
};

static inline bool picture_needs_overlay(const struct picture_desc *desc)
{
    const struct gear *gear = desc->gear;
    return desc->scene.overlay != OVERLAY_OFF ||
           (gear && (gear->has_panel || gear->hands[0].is_shown || gear->hands[1].is_shown));
}

/* What a scene asks for in one channel. The caller fills in the subjects. */
struct picture_desc picture_describe(const struct scene *scene, const struct channel *channel);

struct picture *picture_create(struct renderer *renderer);
void picture_destroy(struct picture *picture); /* Accepts NULL. */

/* In samples of the plain loop. */
double picture_estimate_work(const struct picture_desc *desc);

/* The picture keeps its subjects and its venue until it is started again. */
void picture_start(struct picture *picture, const struct picture_desc *desc);
/* Lets go of its subjects, and of any reading under way. */
void picture_stop(struct picture *picture);
/* For renderer_work. */
enum step picture_advance(void *pointer, struct error *err);
/* Gives one eye to the program in use, as shaders/gas.glsl wants it. */
void picture_bind_gas(const struct picture *picture, int eye);

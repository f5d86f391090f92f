/* A still: a scene's picture as pixels in memory, made in slices so that a live display can carry on. */
#pragma once

#include "render/output.h"

struct still_desc {
    const struct scene *scene;
    struct content *content;
    int width, height;
    double band_work;                 /* render/picture.h */
    struct content *previous_content; /* of the look that is dissolving away; without it, that look is left out */
    struct venue *venue;              /* whose whole picture it is; may be NULL */
    int samples;                      /* venue/channel.h */
    bool is_deep;                     /* 16 bits for each colour */
    struct card *card;                /* these two are of a live review; without them, the still makes its own */
    struct tally *tally;
};

struct still {
    struct scene scene;
    double band_work;
    int width, height;
    struct subject *subject, *previous;
    struct profile *profile;
    struct card *card;
    struct tally *tally;
    struct venue *venue;
    int samples;
    bool is_deep;
    struct picture *picture;
    struct channel channel; /* the tile being drawn */
    bool is_drawing;
    uint8_t *pixels; /* RGB, bottom row first; deep ones in the machine's byte order */
};

static inline size_t still_pixel_bytes(const struct still *still)
{
    return still->is_deep ? 6 : 3;
}

struct still *still_create(struct renderer *renderer, const struct still_desc *desc);
void still_destroy(struct still *still); /* Accepts NULL. */
/* For renderer_work. */
enum step still_advance(void *pointer, struct error *err);

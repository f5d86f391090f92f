/* A still: a scene's picture as pixels in memory, made in slices so that a live display can carry on. */
#pragma once

#include "render/output.h"

struct still_desc {
    const struct scene *scene;
    struct content *content;
    int width, height;
    double band_work;                 /* render/picture.h */
    struct content *previous_content; /* of the look that is dissolving away; without it, that look is left out */
};

struct still {
    struct scene scene;
    double band_work;
    int width, height;
    struct subject *subject, *previous;
    struct profile *profile;
    struct picture *picture;
    uint8_t *pixels; /* RGB, bottom row first; NULL until the still is done */
};

struct still *still_create(struct renderer *renderer, const struct still_desc *desc);
void still_destroy(struct still *still); /* Accepts NULL. */
/* For renderer_work. */
enum step still_advance(void *pointer, struct error *err);

/* What a scene in a window or an image of this size asks for. The caller fills in the picture's subjects. */
struct subject_desc still_subject_desc(const struct scene *scene, struct content *content);
struct picture_desc still_picture_desc(const struct scene *scene, int width, int height);

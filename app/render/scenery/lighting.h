/* The light inside a scenery's aerosols. It does not depend on the view, so it is worked out once, in slices. */
#pragma once

#include "render/allocator.h"

#include <glib.h>

struct scenery_atlas;

/* A texture with a small brick for each lit slot of the atlas. */
struct light_map {
    struct allocation *allocation;
    GLuint texture;
    int done_texels;
};

/* Start with zeroes. */
struct lighting {
    struct light_map shadows; /* how much of each light arrives unscattered */
    struct light_map glows;   /* the light that has been scattered before, and the sky's */
    struct gl_array cells;    /* the volume and cell of each lit slot */
};

/* The atlas's bricks must be on the GPU. */
enum step lighting_advance(struct lighting *lighting, const struct scenery_atlas *atlas, struct error *err);
void lighting_clear(struct lighting *lighting);

/* For a program that includes shaders/scenery_lights.glsl, in which points are counted from `origin`. */
void lighting_define(const struct scenery_atlas *atlas, GString *defines);
void lighting_bind(const struct scenery_atlas *atlas, vec3 origin);

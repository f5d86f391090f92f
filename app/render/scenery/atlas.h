/* An atlas: a scenery on the GPU. Every brick of every volume is in one texture, with tables that lead rays to them. */
#pragma once

#include "render/renderer.h"
#include "render/scenery/hierarchy.h"
#include "render/scenery/lighting.h"
#include "render/scenery/rows.h"
#include "show/content.h"

/* Where the shaders find it. */
enum atlas_unit { BRICKS_UNIT, PAGES_UNIT, VOLUMES_UNIT, NODES_UNIT, SHADOWS_UNIT, GLOWS_UNIT, LIST_UNIT };

struct scenery_atlas {
    struct renderer *renderer;
    struct content *content;
    const struct scenery *scenery;

    struct progress progress;
    struct job *job; /* it builds the next three */
    struct pages pages;
    struct hierarchy hierarchy;
    struct star_row *star_rows;

    struct allocation *allocation;
    GLuint bricks;
    struct gl_array words, volumes, nodes, stars;
    int uploaded_slots;
    struct lighting lighting;
};

/* Shares an atlas that is already in use. */
struct scenery_atlas *atlas_acquire(struct renderer *renderer, struct content *content);
void atlas_release(struct scenery_atlas *atlas); /* Accepts NULL. */
/* Uploads and lights it. */
enum step atlas_advance(struct scenery_atlas *atlas, struct error *err);

/* How rays go through it. They start from `origin`, so that floats are precise where that is. */
struct atlas_walk {
    vec3 origin;
    struct node_range nodes;
    double step; /* in voxels */
    bool skips;
    bool occludes; /* gas hides as much as it glows */
};

/* For a program that includes shaders/scenery_march.glsl. */
void atlas_define(const struct scenery_atlas *atlas, enum volumes volumes, GString *defines);
void atlas_bind(const struct scenery_atlas *atlas, const struct atlas_walk *walk);

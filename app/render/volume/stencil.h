/* A stencil: a mask on the GPU, brick for brick beside a volume. It follows the mask's edits where it stands, so that
 * an edit costs only the texels that it touches. It never goes back to an earlier revision. */
#pragma once

#include "cube/mask/mask.h"
#include "render/volume/boxes.h"

/* A texel is 0 outside the mask. Inside it is nearly 1, and its last bits are the id modulo a prime. */
enum { STENCIL_CODES = 1021, STENCIL_FIRST_CODE = 0xffff - STENCIL_CODES };

struct stencil_brick {
    struct region stored; /* in texels from the cube's corner */
    GLuint texture;
    struct box_list list; /* of every point where the interpolated texels reach a quarter */
    GPtrArray *slabs;     /* the boxes of each layer of blocks */
};

struct stencil {
    struct renderer *renderer;
    struct mask *mask;
    struct region region; /* of the cube */
    int bin[3];
    int brick_count;
    struct stencil_brick *bricks;
    struct mask_state held;

    struct mask_state coming;
    struct region stale; /* the texels in which the two differ */
    struct brick_cursor cursor;
    struct allocation *allocation;
};

/* Shares a stencil that is already in use. */
struct stencil *stencil_acquire(const struct volume *volume, struct mask *mask);
void stencil_release(struct stencil *stencil); /* Accepts NULL. */
/* Works until it holds this revision of the mask or a later one. */
enum step stencil_advance(struct stencil *stencil, int revision, struct error *err);

/* Tells shaders/mask.glsl which source is in hand; 0 is none. */
void stencil_set_source(const struct stencil *stencil, int64_t id);

/* A field on the GPU, as it is or smoothed, in as many bricks as the size of a texture requires. */
#pragma once

#include "cube/field.h"
#include "render/renderer.h"

enum {
    BRICK_SIDE = 2048,      /* the least that OpenGL 4.5 guarantees */
    BRICK_TEXELS = 1 << 27, /* with weights this is 512 MB, and some drivers stop at 1 GB */
    BRICK_HALO = 13,        /* texels shared with a neighbour: the widest Gaussian, the widest box and interpolation */
    BLOCK = 4,              /* cells along a side of the blocks whose ranges are kept */
};

struct brick {
    struct region owned, stored; /* in the field's texels; `stored` includes the halo */
    GLuint texture;
    struct gl_array ranges;
    int blocks[3];
};

/* Which brick a sliced task has reached, and how far it is into that one. */
struct brick_cursor {
    int brick, item;
};

struct volume {
    struct renderer *renderer;
    struct field *field;
    int taps[3];
    int brick_count;
    struct brick *bricks;
    struct distribution *smoothed; /* of a smoothed volume, once measured */

    struct volume *unsmoothed;
    struct smoothing *smoothing;
    struct survey *survey;
    struct brick_cursor filled, ranged;
};

/* Shares a volume that is already in use. `taps` are the Gaussian's along each axis, all 1 for none. */
struct volume *volume_acquire(struct renderer *renderer, struct field *field, const int taps[3]);
struct volume *volume_ref(struct volume *volume);
void volume_release(struct volume *volume); /* Accepts NULL. */

/* Uploads and smooths the bricks. The other two need this to be done. */
enum step volume_fill(struct volume *volume, struct error *err);
enum step volume_find_ranges(struct volume *volume, struct error *err);
/* Sets `smoothed`. */
enum step volume_measure(struct volume *volume, struct error *err);

/* A texture for one of the volume's bricks. With blanks, a texel is (value * weight, weight). */
GLuint volume_create_texture(const struct volume *volume, const struct brick *brick, struct error *err);
GLenum volume_format(const struct volume *volume);
/* Binds the brick for shaders/blocks.glsl, and puts in use a shader that includes it. */
enum step volume_use_blocks(const struct volume *volume, const struct brick *brick, const char *shader,
                            struct error *err);

static inline int brick_block_count(const struct brick *brick)
{
    return brick->blocks[0] * brick->blocks[1] * brick->blocks[2];
}

/* Moves on to the next brick once all `items` of this one are done. */
static inline enum step brick_cursor_step(struct brick_cursor *cursor, int items)
{
    if (cursor->item >= items)
        *cursor = (struct brick_cursor){cursor->brick + 1, 0};
    return STEP_WORKED;
}

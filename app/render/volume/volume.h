/* A field on the GPU, as it is or smoothed, in as many bricks as the size of a texture requires. */
#pragma once

#include "cube/field.h"
#include "render/renderer.h"

enum {
    BRICK_SIDE = 2048,      /* the least that OpenGL 4.5 guarantees */
    BRICK_TEXELS = 1 << 27, /* with weights this is 512 MB, and some drivers stop at 1 GB */
    BRICK_HALO = 13,        /* texels shared with a neighbour: the widest Gaussian, the widest box and interpolation */
    FOOTPRINT_UNIT = 7,     /* and the three after it */
    BLOCK = 4,              /* cells along a side of the blocks whose ranges are kept */
};

struct brick {
    struct region owned, stored; /* in the field's texels; `stored` includes the halo */
    GLuint texture;
    GLuint footprint; /* of an unsmoothed volume with BLANKS_ON_SKY: each sky pixel's weight */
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
    float
        usual_peaks[2]; /* what most rays reach, of the stored values and of their negatives (render/volume/pilot.h) */
    bool is_piloted;

    struct volume *unsmoothed;
    struct allocation *allocation;
    struct smoothing *smoothing;
    struct census *census;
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

/* A texel is the value times its weight, which is 0 for a blank; with BLANKS_ANYWHERE the weight follows. */
GLenum volume_format(const struct volume *volume);
GLuint volume_footprint(const struct volume *volume, const struct brick *brick);
/* Defines the names of enum blanks, and FOOTPRINT_UNIT. */
void volume_define_constants(GString *defines);
/* Puts in use a shader that includes shaders/voxel.glsl, and binds the brick to unit 0. Adds to `defines`. */
enum step volume_use_voxels(const struct volume *volume, const struct brick *brick, const char *shader,
                            GString *defines, struct error *err);
/* The same for shaders/blocks.glsl. */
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

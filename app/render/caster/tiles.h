/* Empty-space skipping: projects a brick's boxes onto tiles of pixels, as masks of the stretches of path to visit. */
#pragma once

#include "render/sight.h"
#include "render/volume/boxes.h"

struct tiles {
    struct gl_array masks;
    bool is_used; /* false where the rays are to visit everything */
    int grid[3];  /* columns, rows, log2 of the side */
    int origin[2];
    double first_slab, slab_length;
};

struct tiles_desc {
    struct renderer *renderer;
    const struct box_list *list; /* NULL turns skipping off */
    const struct sight *sight;
    struct rectangle pixels;
    struct bounds drawn; /* the part of the brick that rays cross */
    struct bounds shown; /* the crop box */
    vec3 texture_origin; /* the brick's first texel */
    double step;
    double stray;         /* from a step's centre to where it may be sampled */
    double reach;         /* from a sample to the farthest reading in its mean */
    double plain_samples; /* what the rays would cost without skipping */
    double recast_share;  /* of the rays, that are cast again without it */
};

/* What the rays would cost with skipping, marking included; infinite where there are no boxes. */
double tiles_work(const struct tiles_desc *desc);
/* Marks the tiles, unless that would cost more than it saves. Changes the program in use. */
bool tiles_mark(struct tiles *tiles, const struct tiles_desc *desc, struct error *err);
/* Sets the uniforms of shaders/intervals.glsl, and the one named `flag` to whether they are used. Tiles that are bound
 * together must have been marked with descriptions that differ only in their lists. */
void tiles_bind(const struct tiles *tiles, const char *flag, GLuint unit);
void tiles_clear(struct tiles *tiles);

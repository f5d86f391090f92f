/* A pass: one view's rays through one brick, or through all of a scenery. A cast is a list of them, front to back. */
#pragma once

#include "render/caster/specialise.h"
#include "render/caster/tiles.h"
#include "render/grade.h"

/* Where a region at full resolution replaces the overview, each ray's overview is drawn in two pieces. */
enum hole_side { HOLE_NONE, HOLE_BEFORE, HOLE_AFTER };

struct pass {
    const struct subject *subject;
    const struct part *part; /* NULL until a streamed region has been read */
    int brick;
    struct region voxels; /* those of the cube that it draws */
    struct grade grade;
    int64_t source; /* in hand, or 0 */
    enum hole_side hole_side;
    vec3 heading;  /* render/sight.h */
    bool carries;  /* rays go on from one pass to the next */
    bool resolves; /* it casts nothing, but turns the rays' carried states into colours */

    /* Set by pass_aim, in the part's texels; for scenery, in scene units from `origin`. */
    vec3 origin;
    int bin[3];
    struct sight sight;
    struct bounds shown, drawn; /* the crop box, and the pass's share of it */
    struct rectangle pixels;
    double plain_samples;
};

/* What a pass works out for its view before it casts. Start with zeroes. */
struct guides {
    struct tiles tiles, shell_tiles;
    bool has_floor;        /* the tiles are of the part's boxes, and those have one */
    struct gl_array spots; /* of a scenery's stars */
};

/* Returns false if the view has nothing of it. */
bool pass_aim(struct pass *pass, const struct view *view, struct transform scene_to_room);
/* Its cost, in samples of the plain loop. */
double pass_work(const struct pass *pass);
bool pass_prepare(const struct pass *pass, struct guides *guides, struct error *err);
/* Puts the caster in use with all but its images, which the caller binds. */
bool pass_bind(const struct pass *pass, const struct guides *guides, struct error *err);
void pass_dispatch(struct rectangle pixels);

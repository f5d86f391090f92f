/* A pass: one view's rays through one brick. A cast is a list of them, front to back. */
#pragma once

#include "render/specialise.h"
#include "render/tiles.h"

struct pass {
    const struct subject *subject;
    const struct part *part;
    int brick;
    struct variant variant;
    bool resolves; /* it casts nothing, but turns the rays' carried states into colours */

    /* Set by pass_aim, in the part's texels. */
    struct sight sight;
    struct bounds shown, owned, drawn; /* the crop box, the brick, and what they share */
    struct rectangle pixels;
    double plain_samples;
};

/* `owned` is in the cube's voxels. Returns false if the view has nothing of it. */
bool pass_aim(struct pass *pass, const struct view *view, struct transform scene_to_room, const struct region *owned);
bool pass_mark_tiles(const struct pass *pass, struct tiles *tiles, struct error *err);
/* Puts the caster in use with all but its images, which the caller binds. */
bool pass_bind(const struct pass *pass, const struct tiles *tiles, struct error *err);
void pass_dispatch(struct rectangle pixels);

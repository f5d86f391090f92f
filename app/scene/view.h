/* A view: one eye's picture of the room. The room is in metres, with y up; the viewer starts at its origin, facing -z.
 */
#pragma once

#include "base/vector.h"

#include <stdint.h>

enum { VIEW_GRID = 32 };

enum projection { PROJECTION_PERSPECTIVE, PROJECTION_PARALLEL };

struct view {
    enum projection projection;
    /* The eye's frame in the room: x right, y up, looking along -z. Rigid, but for the shear of parallel stereo. */
    struct transform eye;
    /* The picture's edges in that frame: tangents for perspective, metres for parallel. */
    double left, right, bottom, top;
    int width, height; /* pixels; row 0 is at the bottom */
    /* On a grid over the picture, a row in each word: the cells that nobody can see. */
    uint32_t hidden[VIEW_GRID];
};

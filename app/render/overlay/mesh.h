/* Marks as triangles for one eye. No GL. */
#pragma once

#include "render/overlay/marks.h"
#include "scene/view.h"

/* Three vec4s, as shaders/overlay.vert reads them. */
struct vertex {
    float x, y, w, depth_m; /* in clip space */
    struct ink ink;
    float u, v; /* the mark's texture; for a line, pixels from its middle and half its width */
    float paint, is_among_gas;
};

/* Appends to an array of struct vertex. Lines are `line_width` pixels wide. */
void mesh_add(GArray *vertices, const GArray *marks, const struct view *view, double line_width);

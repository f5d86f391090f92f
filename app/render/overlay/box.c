#include "render/overlay/box.h"

#include "scene/look.h"

static bool face_is_shown(const struct layout *layout, const struct edge *edge, int axis)
{
    vec3 outward = vec3_normalize(vec3_scale(layout->voxel_to_room.axis[axis], edge->sides[axis] ? 1 : -1));
    vec3 to_eye = layout->lens.is_parallel ? layout->view.eye.axis[2] : vec3_sub(layout->lens.eye, edge->ends[0]);
    return vec3_dot(outward, to_eye) > 1e-9;
}

struct edge box_edge(const struct layout *layout, const struct region *region, int axis, int index)
{
    struct edge edge = {.axis = axis};
    int next = (axis + 1) % 3, last = (axis + 2) % 3;
    edge.sides[next] = index & 1;
    edge.sides[last] = index >> 1;
    for (int end = 0; end < 2; end++) {
        for (int i = 0; i < 3; i++)
            edge.voxels[end].at[i] = region->start[i] - 0.5 + region->size[i] * (i == axis ? end : edge.sides[i]);
        edge.ends[end] = transform_point(&layout->voxel_to_room, edge.voxels[end]);
    }
    edge.faces_shown = face_is_shown(layout, &edge, next) + face_is_shown(layout, &edge, last);
    return edge;
}

/* The silhouette is strongest. Edges that cross the data are fainter, the far ones most of all. */
static void draw_edges(const struct layout *layout, const struct region *region, double strength)
{
    static const double by_faces_shown[] = {0.3, 1, 0.5};
    for (int i = 0; i < 3 * EDGES_PER_AXIS; i++) {
        struct edge edge = box_edge(layout, region, i / EDGES_PER_AXIS, i % EDGES_PER_AXIS);
        marks_add_line(layout->marks, edge.ends[0], edge.ends[1],
                       ink_faded(INK_LINE, strength * by_faces_shown[edge.faces_shown]), true);
    }
}

static bool cut_edge(const struct edge *edge, struct plane plane, vec3 *point)
{
    double from = vec3_dot(plane.normal, edge->voxels[0]) - plane.offset;
    double to = vec3_dot(plane.normal, edge->voxels[1]) - plane.offset;
    if ((from > 0) == (to > 0))
        return false;
    *point = vec3_between(edge->ends[0], edge->ends[1], from / (from - to));
    return true;
}

/* The plane meets a face at two of its edges, or not at all. */
static void draw_slice(const struct layout *layout)
{
    struct plane plane = look_slice_plane(layout->look, layout->cube);
    for (int face = 0; face < 6; face++) {
        vec3 points[4];
        int count = 0;
        for (int i = 0; i < 3 * EDGES_PER_AXIS; i++) {
            struct edge edge = box_edge(layout, &layout->crop, i / EDGES_PER_AXIS, i % EDGES_PER_AXIS);
            if (edge.axis != face / 2 && edge.sides[face / 2] == face % 2)
                count += cut_edge(&edge, plane, &points[count]);
        }
        if (count == 2)
            marks_add_line(layout->marks, points[0], points[1], ink_faded(INK_SLICE, 0.8), false);
    }
}

void box_draw(const struct layout *layout)
{
    struct region whole = cube_region(layout->cube);
    if (region_voxels(&layout->crop) < region_voxels(&whole))
        draw_edges(layout, &whole, 0.16);
    if (!region_voxels(&layout->crop))
        return;
    draw_edges(layout, &layout->crop, 1);
    if (layout->look->slice != SLICE_OFF)
        draw_slice(layout);
}

/* Paul Bourke's warp meshes: a grid of nodes, each of which says where in a dome master a place in the picture is. */
#pragma once

#include "base/error.h"

#include <stddef.h>

enum { MESH_MAX_MB = 64, MESH_MOST_NODES = 1 << 20 };

enum mesh_space { IN_PICTURE, IN_MASTER };

struct mesh_node {
    double at[2][2];  /* by space, then axis: from 0 to 1, left to right and bottom to top */
    double intensity; /* negative for a node that is not used */
};

struct warp_mesh {
    int size[2];
    bool wraps[2]; /* along this axis, the last node joins the first */
    struct mesh_node nodes[];
};

/* `name` is what messages call the text, and `aspect` is the picture's width over its height. Free it with g_free. */
struct warp_mesh *warp_mesh_parse(const char *name, const char *bytes, size_t size, double aspect, struct error *err);

/* Two for each cell. */
int warp_mesh_triangle_count(const struct warp_mesh *mesh);
/* Returns whether the triangle is used. */
bool warp_mesh_triangle(const struct warp_mesh *mesh, int index, const struct mesh_node *corners[3]);

/* Twice the area of the triangle of three places, positive if they run anticlockwise. */
static inline double warp_mesh_area(const double a[2], const double b[2], const double c[2])
{
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
}

/* The share of the master that the mesh shows, over the share of the picture that it fills; NaN if it shows nothing. */
double warp_mesh_reduction(const struct warp_mesh *mesh);

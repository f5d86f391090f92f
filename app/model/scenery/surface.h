/* Polygon surfaces, and the distance to them. */
#pragma once

#include "base/vector.h"
#include "model/scenery/share.h"

#include <glib.h>

enum { SURFACE_MAX_TRIANGLES = 1000000 };

/* Anticlockwise, seen from outside. */
struct triangle {
    vec3 corners[3];
};

struct box {
    vec3 low, high;
};

struct surface {
    GArray *triangles;
};

struct surface *surface_create(void);
void surface_destroy(struct surface *surface); /* Accepts NULL. */
/* A triangle with no area is left out. */
void surface_add(struct surface *surface, vec3 first, vec3 second, vec3 third);
struct box surface_box(const struct surface *surface);
void surface_transform(struct surface *surface, const struct transform *transform);

/* Reads the faces of a Wavefront OBJ file. The caller owns the result; on failure it is NULL. */
struct surface *surface_read_obj(const char *path, struct error *err);

/* From each point of a grid of unit spacing, x fastest, to the nearest point of the surface; negative behind it.
 * It reorders the triangles. The caller frees the result, which is NULL if the work is cancelled. */
float *surface_distances(struct surface *surface, const int shape[3], struct share share, struct error *err);

struct box triangles_box(const struct triangle *triangles, size_t count);

static inline vec3 triangle_normal(const struct triangle *triangle)
{
    const vec3 *corners = triangle->corners;
    return vec3_cross(vec3_sub(corners[1], corners[0]), vec3_sub(corners[2], corners[0]));
}

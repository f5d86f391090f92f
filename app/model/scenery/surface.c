#include "model/scenery/surface.h"

struct surface *surface_create(void)
{
    struct surface *surface = g_new0(struct surface, 1);
    surface->triangles = g_array_new(false, false, sizeof(struct triangle));
    return surface;
}

void surface_destroy(struct surface *surface)
{
    if (surface)
        g_array_unref(surface->triangles);
    g_free(surface);
}

void surface_add(struct surface *surface, vec3 first, vec3 second, vec3 third)
{
    struct triangle triangle = {{first, second, third}};
    if (vec3_length(triangle_normal(&triangle)) > 0)
        g_array_append_val(surface->triangles, triangle);
}

struct box triangles_box(const struct triangle *triangles, size_t count)
{
    struct box box = {vec3_of(INFINITY, INFINITY, INFINITY), vec3_of(-INFINITY, -INFINITY, -INFINITY)};
    for (size_t i = 0; i < 3 * count; i++) {
        for (int axis = 0; axis < 3; axis++) {
            double coordinate = triangles[i / 3].corners[i % 3].at[axis];
            box.low.at[axis] = MIN(box.low.at[axis], coordinate);
            box.high.at[axis] = MAX(box.high.at[axis], coordinate);
        }
    }
    return box;
}

struct box surface_box(const struct surface *surface)
{
    return triangles_box(&g_array_index(surface->triangles, struct triangle, 0), surface->triangles->len);
}

void surface_transform(struct surface *surface, const struct transform *transform)
{
    for (guint i = 0; i < 3 * surface->triangles->len; i++) {
        vec3 *corner = &g_array_index(surface->triangles, struct triangle, i / 3).corners[i % 3];
        *corner = transform_point(transform, *corner);
    }
}

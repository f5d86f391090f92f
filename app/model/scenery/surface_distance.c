/* The nearest triangle is found through a tree of boxes, starting from the one that was nearest to the last point. */
#include "model/scenery/surface.h"

#include <stdlib.h>

enum { LEAF_TRIANGLES = 4 };

/* Triangles that are this nearly as near share the nearest edge or corner. */
static const double TIE = 1 + 1e-9;

/* Node n has the children 2n and 2n + 1, each with half of its triangles. */
struct tree {
    struct triangle *triangles;
    size_t count;
    struct box *boxes;
    const int *shape;
    float *distances;
    struct share share;
};

struct search {
    vec3 point;
    const struct triangle *nearest;
    double squared;
    double side; /* negative behind the surface */
};

static int compare_along(const void *first, const void *second, void *context)
{
    const vec3 *a = ((const struct triangle *)first)->corners, *b = ((const struct triangle *)second)->corners;
    int axis = *(int *)context;
    double sum_a = a[0].at[axis] + a[1].at[axis] + a[2].at[axis], sum_b = b[0].at[axis] + b[1].at[axis] + b[2].at[axis];
    return (sum_a > sum_b) - (sum_a < sum_b);
}

// NOLINTNEXTLINE(misc-no-recursion): each level halves the count
static void build(struct tree *tree, size_t node, struct triangle *triangles, size_t count)
{
    tree->boxes[node] = triangles_box(triangles, count);
    if (count <= LEAF_TRIANGLES)
        return;
    vec3 size = vec3_sub(tree->boxes[node].high, tree->boxes[node].low);
    int axis = size.x >= MAX(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
    qsort_r(triangles, count, sizeof *triangles, compare_along, &axis);
    build(tree, 2 * node, triangles, count / 2);
    build(tree, 2 * node + 1, triangles + count / 2, count - count / 2);
}

static double squared_to_box(const struct box *box, vec3 point)
{
    double squared = 0;
    for (int axis = 0; axis < 3; axis++) {
        double gap = point.at[axis] - CLAMP(point.at[axis], box->low.at[axis], box->high.at[axis]);
        squared += gap * gap;
    }
    return squared;
}

static double corner_angle(const struct triangle *triangle, int corner)
{
    vec3 next = vec3_sub(triangle->corners[(corner + 1) % 3], triangle->corners[corner]);
    vec3 last = vec3_sub(triangle->corners[(corner + 2) % 3], triangle->corners[corner]);
    return vec3_angle_rad(next, last);
}

/* From the triangle's nearest point to `point`. Sets *corner if that is at one. */
static vec3 offset_from(const struct triangle *triangle, vec3 normal, vec3 point, int *corner)
{
    vec3 best = vec3_scale(normal, vec3_dot(normal, vec3_sub(point, triangle->corners[0])) / vec3_dot(normal, normal));
    double least = INFINITY;
    for (int i = 0; i < 3; i++) {
        vec3 edge = vec3_sub(triangle->corners[(i + 1) % 3], triangle->corners[i]);
        vec3 offset = vec3_sub(point, triangle->corners[i]);
        if (vec3_dot(vec3_cross(edge, offset), normal) >= 0)
            continue;
        double along = vec3_dot(offset, edge) / vec3_dot(edge, edge);
        offset = vec3_sub(offset, vec3_scale(edge, CLAMP(along, 0, 1)));
        if (vec3_dot(offset, offset) < least) {
            least = vec3_dot(offset, offset);
            best = offset;
            *corner = along < 1e-6 ? i : along > 1 - 1e-6 ? (i + 1) % 3 : -1;
        }
    }
    return best;
}

/* The triangles that meet at the nearest point vote on the side, each by the angle that it takes up there. */
static void consider(struct search *search, const struct triangle *triangle)
{
    int corner = -1;
    vec3 normal = triangle_normal(triangle), offset = offset_from(triangle, normal, search->point, &corner);
    double squared = vec3_dot(offset, offset);
    if (!(squared <= search->squared * TIE))
        return;
    if (squared * TIE < search->squared)
        *search = (struct search){search->point, triangle, squared, 0};
    search->side += (corner < 0 ? M_PI : corner_angle(triangle, corner)) * vec3_dot(vec3_normalize(normal), offset);
}

// NOLINTNEXTLINE(misc-no-recursion): each level halves the count
static void descend(const struct tree *tree, size_t node, const struct triangle *triangles, size_t count,
                    struct search *search)
{
    if (count <= LEAF_TRIANGLES) {
        for (size_t i = 0; i < count; i++)
            consider(search, triangles + i);
        return;
    }
    double gaps[] = {squared_to_box(tree->boxes + 2 * node, search->point),
                     squared_to_box(tree->boxes + 2 * node + 1, search->point)};
    for (size_t turn = 0; turn < 2; turn++) {
        size_t side = turn ^ (gaps[1] < gaps[0]);
        if (gaps[side] <= search->squared * TIE)
            descend(tree, 2 * node + side, triangles + side * (count / 2), (count + side) / 2, search);
    }
}

static bool measure_row(void *context, size_t row, int worker G_GNUC_UNUSED, struct error *err)
{
    const struct tree *tree = context;
    const struct triangle *last = tree->triangles;
    int y = (int)row % tree->shape[1], z = (int)row / tree->shape[1];
    for (int x = 0; x < tree->shape[0]; x++) {
        struct search search = {vec3_of(x, y, z), last, INFINITY, 0};
        consider(&search, last);
        search.side = 0; /* it votes when it is met again */
        descend(tree, 1, tree->triangles, tree->count, &search);
        last = search.nearest;
        tree->distances[(int)row * tree->shape[0] + x] = (float)copysign(sqrt(MIN(search.squared, 1e12)), search.side);
    }
    return share_report(tree->share, (double)row / tree->shape[1] / tree->shape[2], err);
}

float *surface_distances(struct surface *surface, const int shape[3], struct share share, struct error *err)
{
    size_t count = surface->triangles->len, rows = (size_t)shape[1] * (size_t)shape[2];
    g_autofree struct box *boxes = g_new(struct box, count + 2);
    g_autofree float *distances = g_new(float, rows *(size_t)shape[0]);
    struct tree tree = {&g_array_index(surface->triangles, struct triangle, 0), count, boxes, shape, distances, share};
    build(&tree, 1, tree.triangles, count);
    return parallel_for(rows, measure_row, &tree, NULL, err) ? g_steal_pointer(&distances) : NULL;
}

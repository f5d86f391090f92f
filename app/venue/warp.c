#include "venue/warp.h"

#include <glib.h>
#include <math.h>

enum { PIXELS_BETWEEN_NODES = 2, MOST_CELLS = 2048, MOST_OVERDRAW = 256 };

static const float UNUSED_LIFT = -1e6F;
/* A mesh's numbers have about six digits, so its edge may fall just short of the picture's. In a triangle's size. */
static const double EDGE_TOLERANCE = 1e-3;

struct warp *warp_create(const int pixels[2], struct error *err)
{
    int size[2];
    for (int axis = 0; axis < 2; axis++)
        size[axis] = CLAMP(pixels[axis] / PIXELS_BETWEEN_NODES, 1, MOST_CELLS) + 1;
    struct warp *warp = g_try_malloc(sizeof *warp + (size_t)(size[0] * size[1]) * sizeof *warp->nodes);
    if (!warp) {
        error_set(err, "not enough memory for the venue's warps and blends");
        return NULL;
    }
    *warp = (struct warp){.size = {size[0], size[1]}, .shown_high = {1, 1}};
    for (int y = 0; y < size[1]; y++)
        for (int x = 0; x < size[0]; x++)
            warp->nodes[y * size[0] + x] =
                (struct warp_node){{(float)x / (float)(size[0] - 1), (float)y / (float)(size[1] - 1)}, 1, 0};
    return warp;
}

static void fill_node(struct warp *warp, int x, int y, const struct mesh_node *corners[3], enum mesh_space from)
{
    const double place[2] = {x / (warp->size[0] - 1.0), y / (warp->size[1] - 1.0)};
    double area = warp_mesh_area(corners[0]->at[from], corners[1]->at[from], corners[2]->at[from]);
    struct warp_node node = {0};
    for (int i = 0; i < 3; i++) {
        double share = warp_mesh_area(place, corners[(i + 1) % 3]->at[from], corners[(i + 2) % 3]->at[from]) / area;
        if (!(share >= -EDGE_TOLERANCE && share <= 2))
            return;
        node.at[0] += (float)(share * corners[i]->at[!from][0]);
        node.at[1] += (float)(share * corners[i]->at[!from][1]);
        node.gain += (float)(share * corners[i]->intensity);
    }
    warp->nodes[y * warp->size[0] + x] = node;
}

/* Returns how many nodes it looked at. */
static int64_t fill_triangle(struct warp *warp, const struct mesh_node *corners[3], enum mesh_space from)
{
    int first[2], end[2];
    for (int axis = 0; axis < 2; axis++) {
        double a = corners[0]->at[from][axis], b = corners[1]->at[from][axis], c = corners[2]->at[from][axis];
        double last = warp->size[axis] - 1;
        first[axis] = (int)fmin(fmax(ceil(fmin(a, fmin(b, c)) * last - 0.1), 0), last + 1);
        end[axis] = (int)fmin(fmax(floor(fmax(a, fmax(b, c)) * last + 0.1) + 1, 0), last + 1);
    }
    for (int y = first[1]; y < end[1]; y++)
        for (int x = first[0]; x < end[0]; x++)
            fill_node(warp, x, y, corners, from);
    return (int64_t)(end[0] - first[0]) * (end[1] - first[1]);
}

static void find_shown(const struct warp *warp, double low[2], double high[2])
{
    int first[2], last[2];
    for (int axis = 0; axis < 2; axis++) {
        first[axis] = (int)floor(CLAMP(low[axis], 0, 1) * (warp->size[axis] - 1));
        last[axis] = (int)ceil(CLAMP(high[axis], 0, 1) * (warp->size[axis] - 1));
        low[axis] = 1;
        high[axis] = 0;
    }
    for (int y = first[1]; y <= last[1]; y++) {
        for (int x = first[0]; x <= last[0]; x++) {
            const struct warp_node *node = &warp->nodes[y * warp->size[0] + x];
            for (int axis = 0; node->lift >= 0 && axis < 2; axis++) {
                low[axis] = MIN(low[axis], node->at[axis]);
                high[axis] = MAX(high[axis], node->at[axis]);
            }
        }
    }
}

struct warp *warp_of_mesh(const struct warp_mesh *mesh, enum mesh_space from, const int pixels[2], struct error *err)
{
    g_autofree struct warp *warp = warp_create(pixels, err);
    if (!warp)
        return NULL;
    int count = warp->size[0] * warp->size[1];
    for (int i = 0; i < count; i++)
        warp->nodes[i] = (struct warp_node){.lift = UNUSED_LIFT};
    int64_t allowed = (int64_t)MOST_OVERDRAW * count + warp_mesh_triangle_count(mesh);
    const struct mesh_node *corners[3];
    for (int i = 0; allowed >= 0 && i < warp_mesh_triangle_count(mesh); i++)
        if (warp_mesh_triangle(mesh, i, corners))
            allowed -= fill_triangle(warp, corners, from);
    find_shown(warp, warp->shown_low, warp->shown_high);
    if (allowed >= 0)
        return g_steal_pointer(&warp);
    error_set(err, "the mesh folds over itself: its nodes must be in rows of nx, with x changing fastest");
    return NULL;
}

bool warp_follow(const struct warp *warp, const double from[2], double to[2])
{
    int cell[2];
    double within[2], lift = 0;
    for (int axis = 0; axis < 2; axis++) {
        double place = CLAMP(from[axis], 0, 1) * (warp->size[axis] - 1);
        cell[axis] = MIN((int)place, warp->size[axis] - 2);
        within[axis] = place - cell[axis];
    }
    to[0] = to[1] = 0;
    for (int i = 0; i < 4; i++) {
        const struct warp_node *node = &warp->nodes[(cell[1] + i / 2) * warp->size[0] + cell[0] + i % 2];
        double share = (i % 2 ? within[0] : 1 - within[0]) * (i / 2 ? within[1] : 1 - within[1]);
        to[0] += share * node->at[0];
        to[1] += share * node->at[1];
        lift += share * node->lift;
    }
    return lift > -1;
}

void warp_follow_area(const struct warp *warp, double low[2], double high[2])
{
    if (low[0] > 0 || low[1] > 0 || high[0] < 1 || high[1] < 1) {
        find_shown(warp, low, high);
        return;
    }
    memcpy(low, warp->shown_low, sizeof warp->shown_low);
    memcpy(high, warp->shown_high, sizeof warp->shown_high);
}

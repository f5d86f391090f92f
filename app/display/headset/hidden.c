#include "display/headset/hidden.h"

#include <glib.h>

enum { POINTS = 2 * VIEW_GRID + 1 }; /* each cell's corners, and the points halfway between them */

static bool triangle_holds(const XrVisibilityMaskKHR *mask, uint32_t first, double x, double y)
{
    int left = 0, right = 0;
    for (uint32_t i = 0; i < 3; i++) {
        XrVector2f a = mask->vertices[mask->indices[first + i]], b = mask->vertices[mask->indices[first + (i + 1) % 3]];
        double side = (b.x - a.x) * (y - a.y) - (b.y - a.y) * (x - a.x);
        left += side > 0;
        right += side < 0;
    }
    return (left == 0) != (right == 0);
}

static bool mask_hides(const XrVisibilityMaskKHR *mask, const struct view *view, int column, int row)
{
    /* The mask ends at the picture's edge, so the outermost points are moved just inside. */
    double x = view->left + (view->right - view->left) * CLAMP(column / (POINTS - 1.0), 1e-3, 1 - 1e-3);
    double y = view->bottom + (view->top - view->bottom) * CLAMP(row / (POINTS - 1.0), 1e-3, 1 - 1e-3);
    for (uint32_t first = 0; first + 3 <= mask->indexCountOutput; first += 3)
        if (triangle_holds(mask, first, x, y))
            return true;
    return false;
}

static void find_cells(const XrVisibilityMaskKHR *mask, const struct view *view, uint32_t cells[VIEW_GRID])
{
    for (int row = 0; row < VIEW_GRID; row++) {
        for (int column = 0; column < VIEW_GRID; column++) {
            bool is_hidden = true;
            for (int point = 0; point < 9 && is_hidden; point++)
                is_hidden = mask_hides(mask, view, 2 * column + point % 3, 2 * row + point / 3);
            cells[row] |= (uint32_t)is_hidden << column;
        }
    }
}

static void read_mask(PFN_xrGetVisibilityMaskKHR get, XrSession session, int eye, const struct view *view,
                      uint32_t cells[VIEW_GRID])
{
    const XrViewConfigurationType stereo = XR_VIEW_CONFIGURATION_TYPE_PRIMARY_STEREO;
    const XrVisibilityMaskTypeKHR type = XR_VISIBILITY_MASK_TYPE_HIDDEN_TRIANGLE_MESH_KHR;
    XrVisibilityMaskKHR mask = {.type = XR_TYPE_VISIBILITY_MASK_KHR};
    if (XR_FAILED(get(session, stereo, (uint32_t)eye, type, &mask)) || mask.indexCountOutput == 0)
        return;
    mask.vertexCapacityInput = mask.vertexCountOutput;
    mask.indexCapacityInput = mask.indexCountOutput;
    mask.vertices = g_new0(XrVector2f, mask.vertexCapacityInput);
    mask.indices = g_new0(uint32_t, mask.indexCapacityInput);
    if (XR_SUCCEEDED(get(session, stereo, (uint32_t)eye, type, &mask)))
        find_cells(&mask, view, cells);
    g_free(mask.vertices);
    g_free(mask.indices);
}

void hidden_area_apply(struct hidden_area *area, const struct runtime *runtime, const struct binding *binding,
                       XrSession session, int eye, struct view *view)
{
    struct hidden_area fresh = {.edges = {view->left, view->right, view->bottom, view->top}};
    double change = 0;
    for (int i = 0; i < 4; i++)
        change += fabs(fresh.edges[i] - area->edges[i]);
    if (change > 1e-3 && runtime->get_visibility_mask) {
        read_mask(runtime->get_visibility_mask, session, eye, view, fresh.cells);
        binding_restore(binding);
        *area = fresh;
    }
    memcpy(view->hidden, area->cells, sizeof view->hidden);
}

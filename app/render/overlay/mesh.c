#include "render/overlay/mesh.h"

#include "render/overlay/lens.h"

static struct vertex vertex_of(const struct sight *lens, const struct mark *mark, struct spot spot)
{
    return (struct vertex){.x = (float)((2 * spot.pixel.x / lens->width - 1) * spot.w),
                           .y = (float)((2 * spot.pixel.y / lens->height - 1) * spot.w),
                           .w = (float)spot.w,
                           .depth_m = (float)spot.depth_m,
                           .ink = mark->inks[0],
                           .paint = (float)mark->paint,
                           .is_among_gas = mark->is_among_gas};
}

/* A strip half a pixel wider on each side than the line, across which the fragment shader works out coverage. */
static bool line_corners(const struct sight *lens, const struct mark *mark, double width, struct vertex corners[4])
{
    vec3 ends[2] = {mark->corners[0], mark->corners[1]};
    if (!lens_clip(lens, ends, width))
        return false;
    struct spot spots[2] = {lens_project(lens, ends[0]), lens_project(lens, ends[1])};
    vec3 span = vec3_sub(spots[1].pixel, spots[0].pixel);
    if (vec3_length(span) < 1e-3)
        return false;
    vec3 across = vec3_normalize(point_of(-span.y, span.x));
    for (int i = 0; i < 4; i++) {
        struct spot spot = spots[i == 1 || i == 2];
        double offset = (i < 2 ? -1 : 1) * (width + 1) / 2;
        spot.pixel = vec3_add(spot.pixel, vec3_scale(across, offset));
        corners[i] = vertex_of(lens, mark, spot);
        corners[i].u = (float)offset;
        corners[i].v = (float)(width / 2);
    }
    return true;
}

static bool patch_corners(const struct sight *lens, const struct mark *mark, struct vertex corners[4])
{
    bool is_ahead = false;
    for (int i = 0; i < 4; i++) {
        corners[i] = vertex_of(lens, mark, lens_project(lens, mark->corners[i]));
        corners[i].ink = mark->inks[i];
        corners[i].u = mark->texture[i == 1 || i == 2 ? 2 : 0];
        corners[i].v = mark->texture[i < 2 ? 1 : 3];
        is_ahead |= corners[i].depth_m > 0;
    }
    return is_ahead;
}

void mesh_add(GArray *vertices, const GArray *marks, const struct view *view, double line_width)
{
    struct sight lens = lens_of(view);
    for (guint i = 0; i < marks->len; i++) {
        const struct mark *mark = &g_array_index(marks, struct mark, i);
        struct vertex at[4];
        if (mark->paint == PAINT_LINE ? line_corners(&lens, mark, line_width, at) : patch_corners(&lens, mark, at)) {
            const struct vertex triangles[] = {at[0], at[1], at[2], at[0], at[2], at[3]};
            g_array_append_vals(vertices, triangles, G_N_ELEMENTS(triangles));
        }
    }
}

#include "render/overlay/mesh.h"

#include "render/overlay/lens.h"

/* In a curved view a mark is cut into pieces so small that each is drawn straight. */
enum { MOST_HALVINGS = 12, MOST_PATCH_CELLS = 48 };
static const double WIDEST_PIECE_DEG = 1.5, MOST_SAG_PIXELS = 0.1;
/* A piece that spans more of the picture than this has been torn by a pole. */
static const double TORN_RAD = 1;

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

static void add_quad(GArray *vertices, const struct vertex at[4])
{
    const struct vertex triangles[] = {at[0], at[1], at[2], at[0], at[2], at[3]};
    g_array_append_vals(vertices, triangles, G_N_ELEMENTS(triangles));
}

/* A strip half a pixel wider on each side than the line, across which the fragment shader works out coverage. */
static void add_strip(GArray *vertices, const struct sight *lens, const struct mark *mark, const struct spot spots[2],
                      double width)
{
    struct vertex corners[4];
    vec3 span = vec3_sub(spots[1].pixel, spots[0].pixel);
    if (vec3_length(span) < 1e-3)
        return;
    vec3 across = vec3_normalize(point_of(-span.y, span.x));
    for (int i = 0; i < 4; i++) {
        struct spot spot = spots[i == 1 || i == 2];
        double offset = (i < 2 ? -1 : 1) * (width + 1) / 2;
        spot.pixel = vec3_add(spot.pixel, vec3_scale(across, offset));
        corners[i] = vertex_of(lens, mark, spot);
        corners[i].u = (float)offset;
        corners[i].v = (float)(width / 2);
    }
    add_quad(vertices, corners);
}

static void add_quadrangle(GArray *vertices, const struct sight *lens, const struct mark *mark,
                           const struct spot spots[4])
{
    struct vertex corners[4];
    bool is_ahead = false;
    for (int i = 0; i < 4; i++) {
        corners[i] = vertex_of(lens, mark, spots[i]);
        corners[i].ink = mark->inks[i];
        corners[i].u = mark->texture[i == 1 || i == 2 ? 2 : 0];
        corners[i].v = mark->texture[i < 2 ? 1 : 3];
        is_ahead |= corners[i].depth_m > 0;
    }
    if (is_ahead)
        add_quad(vertices, corners);
}

static int corner_count(const struct mark *mark)
{
    return mark->paint == PAINT_LINE ? 2 : 4;
}

static void add_projected(GArray *vertices, const struct sight *lens, const struct mark *mark,
                          const struct spot spots[4], double width)
{
    if (mark->paint == PAINT_LINE)
        add_strip(vertices, lens, mark, spots, width);
    else
        add_quadrangle(vertices, lens, mark, spots);
}

static double pixels_per_radian(const struct sight *lens)
{
    return lens->width / (lens->view.right - lens->view.left);
}

/* In an equirectangular view, as near to `first` as whole turns can bring it. */
static struct spot project_beside(const struct sight *lens, vec3 point, struct spot first)
{
    struct spot spot = lens_project(lens, point);
    if (lens->view.projection == PROJECTION_EQUIRECTANGULAR)
        spot.pixel.x = first.pixel.x + remainder(spot.pixel.x - first.pixel.x, 2 * M_PI * pixels_per_radian(lens));
    return spot;
}

static void add_piece(GArray *vertices, const struct sight *lens, const struct mark *piece, double width)
{
    double scale = pixels_per_radian(lens), turn = 0;
    struct spot spots[4] = {lens_project(lens, piece->corners[0])};
    for (int i = 1; i < corner_count(piece); i++) {
        spots[i] = project_beside(lens, piece->corners[i], spots[0]);
        if (!(vec3_length(vec3_sub(spots[i].pixel, spots[0].pixel)) < TORN_RAD * scale))
            return;
        double longitude = lens->view.left + spots[i].pixel.x / scale;
        if (lens->view.projection == PROJECTION_EQUIRECTANGULAR && fabs(longitude) > M_PI - width / scale)
            turn = -copysign(2 * M_PI * scale, longitude);
    }
    add_projected(vertices, lens, piece, spots, width);
    /* What crosses the seam shows at both edges. */
    for (int i = 0; i < 4; i++)
        spots[i].pixel.x += turn;
    if (turn != 0)
        add_projected(vertices, lens, piece, spots, width);
}

static bool is_straight(const struct sight *lens, vec3 from, vec3 to)
{
    if (lens_angle_rad(lens, from, to) > radians(WIDEST_PIECE_DEG))
        return false;
    struct spot start = lens_project(lens, from);
    vec3 span = vec3_sub(project_beside(lens, to, start).pixel, start.pixel);
    vec3 half = vec3_sub(project_beside(lens, vec3_between(from, to, 0.5), start).pixel, start.pixel);
    return fabs(vec3_cross(span, half).z) <= MOST_SAG_PIXELS * vec3_length(span);
}

/* Each piece is tried at twice the length of the last, then halved until it is straight. */
static void add_curved_line(GArray *vertices, const struct sight *lens, const struct mark *mark, double width)
{
    const int whole = 1 << MOST_HALVINGS;
    struct mark piece = *mark;
    for (int done = 0, length = whole; done < whole; done += length, length *= 2) {
        piece.corners[0] = vec3_between(mark->corners[0], mark->corners[1], (double)done / whole);
        for (length = MIN(length, whole - done);; length /= 2) {
            piece.corners[1] = vec3_between(mark->corners[0], mark->corners[1], (double)(done + length) / whole);
            if (length == 1 || is_straight(lens, piece.corners[0], piece.corners[1]))
                break;
        }
        add_piece(vertices, lens, &piece, width);
    }
}

static struct ink mix_inks(struct ink a, struct ink b, double share)
{
    float t = (float)share;
    return (struct ink){a.red + (b.red - a.red) * t, a.green + (b.green - a.green) * t, a.blue + (b.blue - a.blue) * t,
                        a.alpha + (b.alpha - a.alpha) * t};
}

/* `extent` is left, bottom, right and top, from 0 to 1. */
static struct mark part_of_patch(const struct mark *mark, const double extent[4])
{
    struct mark part = *mark;
    for (int i = 0; i < 4; i++) {
        double x = extent[i == 1 || i == 2 ? 2 : 0], y = extent[i < 2 ? 1 : 3];
        part.corners[i] = vec3_between(vec3_between(mark->corners[0], mark->corners[1], x),
                                       vec3_between(mark->corners[3], mark->corners[2], x), y);
        part.inks[i] =
            mix_inks(mix_inks(mark->inks[0], mark->inks[1], x), mix_inks(mark->inks[3], mark->inks[2], x), y);
        part.texture[i] = mark->texture[i % 2] + (mark->texture[i % 2 + 2] - mark->texture[i % 2]) * (float)extent[i];
    }
    return part;
}

static int cells_between(const struct sight *lens, vec3 a, vec3 b)
{
    return (int)fmax(1, fmin(ceil(lens_angle_rad(lens, a, b) / radians(WIDEST_PIECE_DEG)), MOST_PATCH_CELLS));
}

static void add_curved_patch(GArray *vertices, const struct sight *lens, const struct mark *mark)
{
    int columns = cells_between(lens, mark->corners[0], mark->corners[1]),
        rows = cells_between(lens, mark->corners[0], mark->corners[3]);
    for (int row = 0; row < rows; row++)
        for (int column = 0; column < columns; column++) {
            struct mark part = part_of_patch(mark, (double[]){(double)column / columns, (double)row / rows,
                                                              (column + 1.0) / columns, (row + 1.0) / rows});
            add_piece(vertices, lens, &part, 0);
        }
}

static void add_flat(GArray *vertices, const struct sight *lens, struct mark mark, double width)
{
    if (mark.paint == PAINT_LINE && !lens_clip(lens, mark.corners, width))
        return;
    struct spot spots[4] = {0};
    for (int i = 0; i < corner_count(&mark); i++)
        spots[i] = lens_project(lens, mark.corners[i]);
    add_projected(vertices, lens, &mark, spots, width);
}

void mesh_add(GArray *vertices, const GArray *marks, const struct view *view, double line_width)
{
    struct sight lens = lens_of(view);
    for (guint i = 0; i < marks->len; i++) {
        const struct mark *mark = &g_array_index(marks, struct mark, i);
        if (!lens.is_curved)
            add_flat(vertices, &lens, *mark, line_width);
        else if (mark->paint == PAINT_LINE)
            add_curved_line(vertices, &lens, mark, line_width);
        else
            add_curved_patch(vertices, &lens, mark);
    }
}

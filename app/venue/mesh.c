#include "venue/mesh.h"

#include "base/text.h"
#include "base/text_file.h"

#include <glib.h>
#include <math.h>

enum { MESH_POLAR = 1, MESH_RECTANGULAR = 2 };

/* Far beyond any picture, and small enough for any arithmetic. */
static const double LARGEST_NUMBER = 1e6;

struct lines {
    const char *name;
    char *next;
    int number; /* of the line last taken */
};

/* The next line with anything but a comment on it, or NULL. */
static const char *take_line(struct lines *lines)
{
    while (lines->next && *lines->next) {
        char *line = strsep(&lines->next, "\n");
        lines->number++;
        line[strcspn(line, "#")] = 0;
        if (*g_strstrip(line))
            return line;
    }
    return NULL;
}

static bool parse_numbers(const char *line, int count, double *numbers)
{
    bool ok = line != NULL;
    for (int i = 0; ok && i < count; i++)
        ok = number_parse(line, &numbers[i], &line) && fabs(numbers[i]) <= LARGEST_NUMBER &&
             (i == count - 1 ? !*line : g_ascii_isspace(*line));
    return ok;
}

static bool refuse_line(const struct lines *lines, const char *line, const char *what, struct error *err)
{
    if (!line)
        return error_set(err, "%s:%d: the file ends before %s", lines->name, MAX(lines->number, 1), what);
    return error_set(err, "%s:%d: expected %s, not '%.100s'%s", lines->name, lines->number, what, line,
                     strpbrk(line, ",;") ? ": use decimal points, with spaces between the numbers" : "");
}

static bool take_numbers(struct lines *lines, const char *what, int count, double *numbers, struct error *err)
{
    const char *line = take_line(lines);
    return parse_numbers(line, count, numbers) || refuse_line(lines, line, what, err);
}

static bool is_side(double count)
{
    return count >= 2 && count == floor(count);
}

static struct warp_mesh *take_heading(struct lines *lines, bool *is_polar, struct error *err)
{
    double type = 0, size[2] = {0};
    if (!take_numbers(lines, "the mesh's type, 1 or 2", 1, &type, err))
        return NULL;
    if (type != MESH_POLAR && type != MESH_RECTANGULAR) {
        error_set(err, "%s:%d: a mesh's type is 2 (rectangular) or 1 (polar)", lines->name, lines->number);
        return NULL;
    }
    if (!take_numbers(lines, "the mesh's size, nx ny", 2, size, err))
        return NULL;
    if (!is_side(size[0]) || !is_side(size[1]) || size[0] * size[1] > MESH_MOST_NODES) {
        error_set(err, "%s:%d: nx and ny are whole numbers from 2, and give at most %d nodes", lines->name,
                  lines->number, MESH_MOST_NODES);
        return NULL;
    }
    struct warp_mesh *mesh = g_malloc0(sizeof *mesh + (size_t)(size[0] * size[1]) * sizeof *mesh->nodes);
    mesh->size[0] = (int)size[0];
    mesh->size[1] = (int)size[1];
    *is_polar = type == MESH_POLAR;
    return mesh;
}

static bool take_nodes(struct lines *lines, struct warp_mesh *mesh, double aspect, struct error *err)
{
    int count = mesh->size[0] * mesh->size[1];
    for (int i = 0; i < count; i++) {
        double numbers[5] = {0};
        const char *line = take_line(lines);
        if (!parse_numbers(line, 5, numbers)) {
            g_autofree char *what = g_strdup_printf("node %d of %d, as x y u v i", i + 1, count);
            return refuse_line(lines, line, what, err);
        }
        double u = numbers[2], v = numbers[3];
        mesh->nodes[i] = (struct mesh_node){{{(numbers[0] / aspect + 1) / 2, (numbers[1] + 1) / 2}, {u, v}},
                                            u >= 0 && u <= 1 && v >= 0 && v <= 1 ? numbers[4] : -1};
    }
    return !take_line(lines) || error_set(err, "%s:%d: there are more nodes than the %d by %d that the mesh announces",
                                          lines->name, lines->number, mesh->size[0], mesh->size[1]);
}

static double gap_between(const struct mesh_node *a, const struct mesh_node *b)
{
    return hypot(a->at[IN_PICTURE][0] - b->at[IN_PICTURE][0], a->at[IN_PICTURE][1] - b->at[IN_PICTURE][1]);
}

/* A polar mesh does not say which of its axes runs around the circle: it is the one whose ends are neighbours. */
static bool comes_around(const struct warp_mesh *mesh, int axis)
{
    int along = axis ? mesh->size[0] : 1, across = axis ? 1 : mesh->size[0];
    double closing = 0, step = 0;
    for (int i = 0; i < mesh->size[!axis]; i++) {
        const struct mesh_node *first = &mesh->nodes[i * across];
        closing += gap_between(first, first + (mesh->size[axis] - 1) * along);
        step += gap_between(first, first + along);
    }
    return mesh->size[axis] > 2 && closing < 1.5 * step;
}

/* A mesh that just fills a wider picture was made for another projector, and would lose its sides. */
static bool check_shape(const char *name, const struct warp_mesh *mesh, double aspect, struct error *err)
{
    const double *first = mesh->nodes[0].at[IN_PICTURE];
    const double *last = mesh->nodes[mesh->size[0] * mesh->size[1] - 1].at[IN_PICTURE];
    double width = fabs(last[0] - first[0]);
    if (fabs(fabs(last[1] - first[1]) - 1) < 1e-4 && fabs(first[0] + last[0] - 1) < 1e-4 && width > 1.02)
        return error_set(err, "%s is for a picture of %.3g:1, but the output's size is %.3g:1", name, width * aspect,
                         aspect);
    return warp_mesh_reduction(mesh) > 0 || error_set(err, "%s shows nothing: none of its cells is used", name);
}

struct warp_mesh *warp_mesh_parse(const char *name, const char *bytes, size_t size, double aspect, struct error *err)
{
    g_autofree char *text = text_decode(bytes, size, err);
    if (!text) {
        error_prefix(err, "%s", name);
        return NULL;
    }
    struct lines lines = {name, text, 0};
    bool is_polar = false;
    g_autofree struct warp_mesh *mesh = take_heading(&lines, &is_polar, err);
    if (!mesh || !take_nodes(&lines, mesh, aspect, err))
        return NULL;
    for (int axis = 0; is_polar && axis < 2; axis++)
        mesh->wraps[axis] = comes_around(mesh, axis);
    return check_shape(name, mesh, aspect, err) ? g_steal_pointer(&mesh) : NULL;
}

static int cells_along(const struct warp_mesh *mesh, int axis)
{
    return mesh->size[axis] - !mesh->wraps[axis];
}

int warp_mesh_triangle_count(const struct warp_mesh *mesh)
{
    return 2 * cells_along(mesh, 0) * cells_along(mesh, 1);
}

bool warp_mesh_triangle(const struct warp_mesh *mesh, int index, const struct mesh_node *corners[3])
{
    int x = index / 2 % cells_along(mesh, 0), y = index / 2 / cells_along(mesh, 0);
    const int steps[3][2] = {{0, 0}, {index % 2, 1 - index % 2}, {1, 1}};
    bool is_used = true;
    for (int i = 0; i < 3; i++) {
        corners[i] =
            &mesh->nodes[(x + steps[i][0]) % mesh->size[0] + (y + steps[i][1]) % mesh->size[1] * mesh->size[0]];
        is_used &= corners[i]->intensity >= 0;
    }
    return is_used;
}

double warp_mesh_reduction(const struct warp_mesh *mesh)
{
    double areas[2] = {0};
    const struct mesh_node *corners[3];
    for (int i = 0; i < warp_mesh_triangle_count(mesh); i++)
        for (int space = 0; space < 2 && warp_mesh_triangle(mesh, i, corners); space++)
            areas[space] += fabs(warp_mesh_area(corners[0]->at[space], corners[1]->at[space], corners[2]->at[space]));
    return areas[IN_PICTURE] > 0 && areas[IN_MASTER] > 0 ? areas[IN_MASTER] / areas[IN_PICTURE] : NAN;
}

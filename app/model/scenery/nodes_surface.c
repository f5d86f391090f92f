/* Shapes that are looked up in a field of distances: surfaces from files, and height maps. */
#include "model/scenery/asset.h"
#include "model/scenery/machine.h"
#include "model/scenery/nodes.h"
#include "model/scenery/surface.h"

enum { MOST_FIELD_SIDE = 256, FIELD_MARGIN = 8 };

/* Lays a grid over the surface, which the asset takes over, with `resolution` steps along its longest side. */
static void take_surface(struct asset *asset, struct surface *surface, int resolution, vec3 margins)
{
    struct box box = surface_box(surface);
    vec3 size = vec3_sub(box.high, box.low);
    double step = vec3_largest(size) / resolution;
    int shape[3];
    for (int axis = 0; axis < 3; axis++)
        shape[axis] = (int)(ceil(size.at[axis] / step - 1e-6) + 1 + 2 * margins.at[axis]);
    asset->table_to_node = transform_scaling(vec3_of(step, step, step), vec3_sub(box.low, vec3_scale(margins, step)));
    struct transform to_table = transform_invert(asset->table_to_node);
    surface_transform(surface, &to_table);
    lookup_unref(asset->tables[0]);
    asset->tables[0] = lookup_of_distances(shape, surface);
}

/* Beyond the grid, the way to the grid is added. */
static struct value field_distance(struct node *node, const struct asset *asset)
{
    struct graph *graph = node->graph;
    struct place cell = place_within(graph, node->place, &asset->table_to_node);
    slot stored = program_table(graph->program, asset->tables[0], cell.at), beyond[3];
    for (int axis = 0; axis < 3; axis++) {
        double half = (asset->tables[0]->shape[axis] - 1) / 2.0;
        slot from_middle = unary(graph, OP_ABS, with_number(graph, cell.at[axis], OP_SUBTRACT, half));
        beyond[axis] = with_number(graph, with_number(graph, from_middle, OP_SUBTRACT, half), OP_MAX, 0);
    }
    slot extra = binary(graph, length_of(graph, beyond, 3), OP_MULTIPLY, clamped(graph, stored, -1, 1));
    return value_of(KIND_DISTANCE,
                    linear(graph, binary(graph, stored, OP_ADD, extra), asset->table_to_node.axis[0].x, 0));
}

static void fit_surface(struct surface *surface, double longest)
{
    struct box box = surface_box(surface);
    vec3 size = vec3_sub(box.high, box.low);
    double factor = longest / vec3_largest(size);
    struct transform fit =
        transform_scaling(vec3_of(factor, factor, factor), vec3_scale(vec3_add(box.low, box.high), -factor / 2));
    surface_transform(surface, &fit);
}

/* Coarser volumes need no finer field, so the field follows the scene's detail. */
static int field_resolution(struct node *node)
{
    int asked = form_whole(&node->form, "resolution", 96, 2, MOST_FIELD_SIDE);
    return (int)fmax(MIN(asked, 24), asked * fmin(1, 2 * node->graph->library->desc->detail));
}

struct value node_surface(struct node *node)
{
    struct library *library = node->graph->library;
    form_require(&node->form, "file");
    g_autofree char *path = library_path(library, &node->form, "file");
    int resolution = field_resolution(node);
    double size = form_number(&node->form, "size", 0, FORM_SMALLEST, FORM_LARGEST);
    struct asset *asset;
    if (asset_find(library, node->form.group, &asset) && path) {
        struct error err;
        struct surface *surface = surface_read_obj(path, &err);
        if (surface && size > 0)
            fit_surface(surface, size);
        if (surface)
            take_surface(asset, surface, resolution, vec3_of(FIELD_MARGIN, FIELD_MARGIN, FIELD_MARGIN));
        else
            config_fault(library->file, form_entry(&node->form, "file"), "%s", err.message);
    }
    return field_distance(node, asset);
}

/* The height above (x, z), in a graph of its own. A picture lies with its top toward -z, and scales the height. */
static slot compile_height(struct node *flat, struct lookup *picture, const double size[2])
{
    struct graph *graph = flat->graph;
    slot height = node_number(flat, "height", REQUIRED);
    if (!picture)
        return height;
    slot grey = asset_pixel(graph, picture, linear(graph, 0, 1 / size[0], 0), linear(graph, 2, -1 / size[1], 0));
    return binary(graph, grey, OP_MULTIPLY, height);
}

static struct surface *sample_heights(const struct program *program, slot height, const double size[2], int resolution)
{
    double longest = fmax(size[0], size[1]);
    int columns = (int)ceil(resolution * size[0] / longest) + 1, rows = (int)ceil(resolution * size[1] / longest) + 1;
    size_t count = (size_t)columns * (size_t)rows;
    vec3 *points = g_new(vec3, count);
    for (int row = 0; row < rows; row++)
        for (int column = 0; column < columns; column++)
            points[row * columns + column] =
                vec3_of(size[0] * (column / (columns - 1.0) - 0.5), 0, size[1] * (row / (rows - 1.0) - 0.5));
    g_autofree float *heights = program_evaluate(program, height, points, count);
    for (size_t i = 0; i < count; i++)
        points[i].y = within(heights[i], -100 * (float)longest, 100 * (float)longest);
    struct surface *surface = surface_create();
    for (int row = 0; row + 1 < rows; row++) {
        for (const vec3 *point = points + row * columns; point + 1 < points + (row + 1) * columns; point++) {
            surface_add(surface, point[0], point[columns], point[1]);
            surface_add(surface, point[1], point[columns], point[columns + 1]);
        }
    }
    g_free(points);
    return surface;
}

struct value node_heightmap(struct node *node)
{
    struct library *library = node->graph->library;
    g_autofree char *path = library_path(library, &node->form, "file");
    double size[2] = {1, 1};
    form_numbers(&node->form, "size", 2, size, FORM_SMALLEST, FORM_LARGEST);
    int resolution = field_resolution(node);
    struct asset *asset;
    bool loads = asset_find(library, node->form.group, &asset) && (!path || asset_load_image(node, path, false, asset));
    struct graph own = graph_open(library, 0);
    struct node flat = {&own, node->form, place_root(fmax(size[0], size[1]) / resolution)};
    slot height = compile_height(&flat, loads && path ? asset->tables[1] : NULL, size);
    node->form = flat.form;
    struct program *program = graph_close(&own, node->form.group);
    if (loads)
        take_surface(asset, sample_heights(program, height, size, resolution), resolution, vec3_of(0, FIELD_MARGIN, 0));
    program_destroy(program);
    return field_distance(node, asset);
}

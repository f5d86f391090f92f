/* The nodes that look values up in tables: surfaces, height maps, images and cubes. */
#include "model/scenery/image_file.h"
#include "model/scenery/machine.h"
#include "model/scenery/nodes.h"
#include "model/scenery/surface.h"

enum { MOST_FIELD_SIDE = 256, FIELD_MARGIN = 8, MOST_ASSETS_MB = 1024 };

/* What a node has loaded. Until it has, and after a fault, its tables are a single zero. */
struct asset {
    struct lookup *tables[3];
    struct transform table_to_node;
    struct plan_cube cube;
};

void asset_destroy(void *pointer)
{
    struct asset *asset = pointer;
    for (int i = 0; i < 3; i++)
        lookup_unref(asset->tables[i]);
    lookup_unref(asset->cube.brightness);
    g_free(asset);
}

static double table_bytes(const struct lookup *table)
{
    double triangles = table->surface ? table->surface->triangles->len : 0;
    return (double)sizeof(float) * table->shape[0] * table->shape[1] * table->shape[2] +
           triangles * sizeof(struct triangle);
}

static bool has_room(const struct library *library, const config_setting_t *owner)
{
    double bytes = 0;
    GHashTableIter assets;
    g_hash_table_iter_init(&assets, library->assets);
    for (void *pointer; g_hash_table_iter_next(&assets, NULL, &pointer);) {
        const struct asset *asset = pointer;
        bytes += table_bytes(asset->cube.brightness);
        for (int i = 0; i < 3; i++)
            bytes += table_bytes(asset->tables[i]);
    }
    return bytes <= MOST_ASSETS_MB * 0x1p20 ||
           config_fault(library->file, owner, "the images, cubes and surfaces before this one take more than %d MB",
                        MOST_ASSETS_MB);
}

/* Returns whether it is still to be loaded. */
static bool find_asset(struct library *library, const config_setting_t *owner, struct asset **found)
{
    if ((*found = g_hash_table_lookup(library->assets, owner)))
        return false;
    struct lookup *zero = lookup_create((int[]){1, 1, 1}, g_new0(float, 1));
    struct transform same = transform_scaling(vec3_of(1, 1, 1), vec3_of(0, 0, 0));
    *found = g_new(struct asset, 1);
    **found = (struct asset){{lookup_ref(zero), lookup_ref(zero), lookup_ref(zero)}, same, {.brightness = zero, same}};
    g_hash_table_insert(library->assets, (void *)owner, *found);
    return library->desc->read_cube && has_room(library, owner);
}

static void replace_table(struct lookup **old, struct lookup *new)
{
    lookup_unref(*old);
    *old = new;
}

/* Lays a grid over the surface, which the asset takes over, with `resolution` steps along its longest side. */
static void take_surface(struct asset *asset, struct surface *surface, int resolution, vec3 margins)
{
    struct box box = surface_box(surface);
    vec3 size = vec3_sub(box.high, box.low);
    double step = fmax(size.x, fmax(size.y, size.z)) / resolution;
    int shape[3];
    for (int axis = 0; axis < 3; axis++)
        shape[axis] = (int)(ceil(size.at[axis] / step - 1e-6) + 1 + 2 * margins.at[axis]);
    asset->table_to_node = transform_scaling(vec3_of(step, step, step), vec3_sub(box.low, vec3_scale(margins, step)));
    struct transform to_table = transform_invert(asset->table_to_node);
    surface_transform(surface, &to_table);
    replace_table(asset->tables, lookup_of_distances(shape, surface));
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
    double factor = longest / fmax(size.x, fmax(size.y, size.z));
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
    if (find_asset(library, node->form.group, &asset) && path) {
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

static bool load_image(struct node *node, const char *path, bool is_light, struct lookup *tables[3])
{
    struct lookup *channels[3];
    struct error err;
    if (!image_file_read(path, is_light, channels, &err))
        return config_fault(node->form.file, form_entry(&node->form, "file"), "%s", err.message);
    for (int channel = 0; channel < 3; channel++)
        replace_table(tables + channel, channels[channel]);
    return true;
}

/* `across` and `up` run from -0.5 to 0.5 over the picture. */
static slot pixel_value(struct graph *graph, struct lookup *table, slot across, slot up)
{
    const int *shape = table->shape;
    slot at[] = {linear(graph, across, shape[0], (shape[0] - 1) / 2.0),
                 linear(graph, up, shape[1], (shape[1] - 1) / 2.0), constant(graph, 0)};
    return program_table(graph->program, table, at);
}

/* The height above (x, z), in a graph of its own. A picture lies with its top toward -z, and scales the height. */
static slot compile_height(struct node *flat, struct lookup *picture, const double size[2])
{
    struct graph *graph = flat->graph;
    slot height = node_number(flat, "height", REQUIRED);
    if (!picture)
        return height;
    slot grey = pixel_value(graph, picture, linear(graph, 0, 1 / size[0], 0), linear(graph, 2, -1 / size[1], 0));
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
    bool loads =
        find_asset(library, node->form.group, &asset) && (!path || load_image(node, path, false, asset->tables));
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

static struct value picture_color(struct node *node, const char *path, const slot at[3])
{
    struct graph *graph = node->graph;
    struct asset *asset;
    if (find_asset(graph->library, node->form.group, &asset))
        load_image(node, path, true, asset->tables);
    double size[2] = {1, 1};
    if (form_numbers(&node->form, "size", 2, size, FORM_SMALLEST, FORM_LARGEST) < 2)
        size[1] *= (double)asset->tables[0]->shape[1] / asset->tables[0]->shape[0];
    struct value color = value_of(KIND_COLOR, constant(graph, 0));
    for (int channel = 0; channel < 3; channel++)
        color.of[channel] = pixel_value(graph, asset->tables[channel], linear(graph, at[0], 1 / size[0], 0),
                                        linear(graph, at[1], 1 / size[1], 0));
    return color;
}

struct value node_image(struct node *node)
{
    /* Magnitudes of extinction in the R, V and B bands for each of E(B-V), less those in V, for R(V) = 3.1. */
    static const double reddening[] = {-0.8, 0, 1};
    struct graph *graph = node->graph;
    double jitter = form_number(&node->form, "jitter", 0, 0, FORM_LARGEST);
    vec3 grain = form_vector(&node->form, "grain", fmax(2 * jitter, FORM_SMALLEST), FORM_SMALLEST, FORM_LARGEST);
    struct place flat = node_jitter(node, jitter, grain, 2);
    flat.at[2] = constant(graph, 0);
    g_autofree char *path = library_path(graph->library, &node->form, "file");
    if (!path == !form_entry(&node->form, "color"))
        config_fault(node->form.file, node->form.group, "an image needs either a file or a color");
    struct value color = path ? picture_color(node, path, flat.at) : node_input_at(node, "color", 1, KIND_COLOR, flat);
    double excess = form_number(&node->form, "deredden", 0, -10, 10);
    for (int channel = 0; channel < 3; channel++)
        color.of[channel] = linear(graph, color.of[channel], pow(10, 0.4 * excess * reddening[channel]), 0);
    color.kind = KIND_COLOR;
    return color;
}

const struct plan_cube *cube_of_entry(struct library *library, struct form *form, const char *name)
{
    const char *source = form_require(form, name) ? form_text(form, name) : NULL;
    double range[2] = {0, 1};
    bool has_range = form_numbers(form, "range", 2, range, -1e38, 1e38);
    if (range[0] == range[1])
        has_range =
            config_fault(library->file, form_entry(form, "range"), "range is two different values: (low, high)");
    struct asset *asset;
    if (find_asset(library, form->group, &asset) && source) {
        struct plan_cube cube = {0};
        struct error err;
        if (library->desc->read_cube(library->desc->context, source, has_range ? range : NULL, &cube, &err)) {
            lookup_unref(asset->cube.brightness);
            asset->cube = cube;
        } else {
            config_fault(library->file, form_entry(form, name), "%s", err.message);
        }
    }
    return &asset->cube;
}

/* Zero outside the cube's box. */
static slot cube_brightness(struct graph *graph, const struct plan_cube *cube, struct place place)
{
    struct place voxel = place_within(graph, place, &cube->voxel_to_scene);
    const int *shape = cube->brightness->shape;
    slot centred[3];
    for (int axis = 0; axis < 3; axis++)
        centred[axis] = with_number(graph, voxel.at[axis], OP_SUBTRACT, (shape[axis] - 1) / 2.0);
    slot depth_inside = linear(graph, box_distance(graph, centred, vec3_of(shape[0], shape[1], shape[2])), -100, 0);
    return binary(graph, clamped(graph, depth_inside, 0, 1), OP_MULTIPLY,
                  program_table(graph->program, cube->brightness, voxel.at));
}

struct value node_cube(struct node *node)
{
    const struct plan_cube *cube = cube_of_entry(node->graph->library, &node->form, "file");
    return value_of(KIND_NUMBER, cube_brightness(node->graph, cube, node->place));
}

struct value cube_gas(struct graph *graph, const struct plan_cube *cube, struct place place)
{
    slot brightness = cube_brightness(graph, cube, place), along = brightness;
    if (cube->is_colored_by_depth) {
        struct place voxel = place_within(graph, place, &cube->voxel_to_scene);
        double per_channel = copysign(1, -cube->voxel_to_scene.axis[2].z) / cube->brightness->shape[2];
        along = linear(graph, voxel.at[2], per_channel, 0.5 - per_channel * (cube->brightness->shape[2] - 1) / 2);
    }
    struct value light = {.kind = KIND_COLOR};
    for (int channel = 0; channel < 3; channel++) {
        float *knots = g_new(float, (size_t)2 * PLAN_CUBE_COLORS);
        for (int i = 0; i < PLAN_CUBE_COLORS; i++) {
            knots[2 * i] = (float)i / (PLAN_CUBE_COLORS - 1);
            knots[2 * i + 1] = (float)(cube->colors[i].at[channel] * cube->extinction);
        }
        struct lookup *curve = lookup_create((int[]){2, PLAN_CUBE_COLORS, 1}, knots);
        light.of[channel] = program_curve(graph->program, curve, along);
        lookup_unref(curve);
    }
    return matter_of(graph, KIND_GAS, brightness, light, constant(graph, cube->extinction));
}

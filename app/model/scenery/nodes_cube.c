/* A data cube in a scene: as a number, or as gas. */
#include "model/scenery/asset.h"
#include "model/scenery/nodes.h"

const struct plan_cube *cube_of_entry(struct library *library, struct form *form, const char *name)
{
    const char *source = form_require(form, name) ? form_text(form, name) : NULL;
    double range[2] = {0, 1};
    bool has_range = form_numbers(form, "range", 2, range, -1e38, 1e38);
    if (range[0] == range[1])
        has_range =
            config_fault(library->file, form_entry(form, "range"), "range is two different values: (low, high)");
    struct asset *asset;
    if (asset_find(library, form->group, &asset) && source) {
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

/* Shapes are centred on the origin, and those that have an axis stand along y. */
#include "model/scenery/nodes.h"

static double length_entry(struct node *node, const char *name)
{
    return form_number(&node->form, name, REQUIRED, FORM_SMALLEST, FORM_LARGEST);
}

static slot from_axis(const struct node *node)
{
    return length_of(node->graph, (slot[]){node->place.at[0], node->place.at[2]}, 2);
}

/* The distance to where each of several perpendicular distances is negative. */
static slot overlap_distance(struct graph *graph, const slot *distances, int count)
{
    slot outside[3], greatest = distances[0];
    for (int i = 0; i < count; i++) {
        outside[i] = with_number(graph, distances[i], OP_MAX, 0);
        greatest = i ? binary(graph, greatest, OP_MAX, distances[i]) : greatest;
    }
    return binary(graph, length_of(graph, outside, count), OP_ADD, with_number(graph, greatest, OP_MIN, 0));
}

static slot slab_distance(struct graph *graph, slot coordinate, double thickness)
{
    return with_number(graph, unary(graph, OP_ABS, coordinate), OP_SUBTRACT, thickness / 2);
}

slot box_distance(struct graph *graph, const slot at[3], vec3 size)
{
    slot slabs[3];
    for (int axis = 0; axis < 3; axis++)
        slabs[axis] = slab_distance(graph, at[axis], size.at[axis]);
    return overlap_distance(graph, slabs, 3);
}

struct value node_sphere(struct node *node)
{
    slot from_centre = length_of(node->graph, node->place.at, 3);
    return value_of(KIND_DISTANCE,
                    binary(node->graph, from_centre, OP_SUBTRACT, node_number(node, "radius", REQUIRED)));
}

struct value node_box(struct node *node)
{
    vec3 size = form_vector(&node->form, "size", REQUIRED, FORM_SMALLEST, FORM_LARGEST);
    return value_of(KIND_DISTANCE, box_distance(node->graph, node->place.at, size));
}

struct value node_cylinder(struct node *node)
{
    struct graph *graph = node->graph;
    slot side = binary(graph, from_axis(node), OP_SUBTRACT, node_number(node, "radius", REQUIRED));
    slot ends = slab_distance(graph, node->place.at[1], length_entry(node, "height"));
    return value_of(KIND_DISTANCE, overlap_distance(graph, (slot[]){side, ends}, 2));
}

/* A ball at the origin, drawn out to a point at y = height: a teardrop. The nearest point of its surface lies on one
 * of the shrinking balls that fill it. */
struct value node_cone(struct node *node)
{
    struct graph *graph = node->graph;
    double radius = length_entry(node, "radius"), height = length_entry(node, "height");
    if (height <= radius) {
        config_fault(node->form.file, node->form.group, "a cone's height must be more than its radius");
        height = 2 * radius;
    }
    double sine = radius / height;
    slot out = from_axis(node), y = node->place.at[1];
    slot lean = with_number(graph, out, OP_MULTIPLY, sine / sqrt(1 - sine * sine));
    slot ball = clamped(graph, binary(graph, y, OP_SUBTRACT, lean), 0, height);
    slot from_ball = length_of(graph, (slot[]){out, binary(graph, y, OP_SUBTRACT, ball)}, 2);
    return value_of(KIND_DISTANCE, binary(graph, from_ball, OP_SUBTRACT, linear(graph, ball, -sine, radius)));
}

struct value node_torus(struct node *node)
{
    struct graph *graph = node->graph;
    slot from_ring = binary(graph, from_axis(node), OP_SUBTRACT, node_number(node, "radius", REQUIRED));
    slot from_core = length_of(graph, (slot[]){from_ring, node->place.at[1]}, 2);
    return value_of(KIND_DISTANCE, binary(graph, from_core, OP_SUBTRACT, node_number(node, "tube", REQUIRED)));
}

struct value node_plane(struct node *node)
{
    return value_of(KIND_DISTANCE, node->place.at[1]);
}

/* Gas and aerosols, and the operators that put nodes together. */
#include "model/scenery/nodes.h"

struct value matter_of(struct graph *graph, enum kind kind, slot amount, struct value light, slot extinction)
{
    struct value matter = {.kind = kind};
    for (int channel = 0; channel < 3; channel++)
        matter.of[channel] = binary(graph, amount, OP_MULTIPLY, light.of[channel]);
    matter.of[CHANNEL_EXTINCTION] = binary(graph, amount, OP_MULTIPLY, extinction);
    matter.of[CHANNEL_COVERAGE] = amount;
    return matter;
}

/* A shape's edge is a voxel wide, so that it holds the right amount however it lies on the grid. */
static slot amount_present(struct node *node)
{
    struct graph *graph = node->graph;
    slot density = with_number(graph, node_number(node, "density", 1), OP_MAX, 0);
    double edge = form_number(&node->form, "edge", 0, 0, FORM_LARGEST);
    if (!form_entry(&node->form, "shape"))
        return density;
    double width = fmax(fmax(edge, node->place.voxel), FORM_SMALLEST);
    slot inside = clamped(graph, linear(graph, node_number(node, "shape", REQUIRED), -1 / width, 0.5), 0, 1);
    return binary(graph, inside, OP_MULTIPLY, density);
}

struct value node_gas(struct node *node)
{
    slot amount = amount_present(node);
    struct value emission = node_input(node, "emission", 0, KIND_COLOR);
    return matter_of(node->graph, KIND_GAS, amount, emission, node_number(node, "extinction", 0));
}

struct value node_aerosol(struct node *node)
{
    struct graph *graph = node->graph;
    slot amount = amount_present(node), extinction = node_number(node, "extinction", REQUIRED);
    struct value scattering = node_input(node, "albedo", 1, KIND_COLOR);
    for (int channel = 0; channel < 3; channel++)
        scattering.of[channel] = binary(graph, extinction, OP_MULTIPLY, clamped(graph, scattering.of[channel], 0, 1));
    return matter_of(graph, KIND_AEROSOL, amount, scattering, extinction);
}

struct value node_layer(struct node *node)
{
    struct graph *graph = node->graph;
    slot distance = node_number(node, "distance", REQUIRED);
    struct value emissivity = node_curve(node, "emissivity", distance), opacity = node_curve(node, "opacity", distance);
    if (opacity.kind == KIND_COLOR)
        config_fault(node->form.file, form_entry(&node->form, "opacity"), "opacity takes numbers, not colours");
    struct value color = node_input(node, "color", 1, KIND_COLOR);
    struct value layer = value_combine(graph, node->form.group, OP_MULTIPLY, emissivity, color);
    layer.kind = KIND_GAS;
    layer.of[CHANNEL_EXTINCTION] = opacity.of[0];
    slot presence = opacity.of[0];
    for (int channel = 0; channel < 3; channel++)
        presence = binary(graph, presence, OP_ADD, emissivity.of[channel]);
    layer.of[CHANNEL_COVERAGE] = with_number(graph, presence, OP_MULTIPLY, FORM_LARGEST);
    layer.of[CHANNEL_COVERAGE] = with_number(graph, layer.of[CHANNEL_COVERAGE], OP_MIN, 1);
    return layer;
}

enum joining { ADD, MULTIPLY, MINIMUM, MAXIMUM, UNION, INTERSECTION, DIFFERENCE, OVER, IN, OUT, ATOP, XOR };

static const char *const operator_names[] = {
    "add", "multiply", "min", "max", "union", "intersection", "difference", "over", "in", "out", "atop", "xor", NULL};

/* The lesser, rounded off where the two are within `blend` of each other. */
static slot blended_min(struct graph *graph, slot first, slot second, double blend)
{
    slot least = binary(graph, first, OP_MIN, second);
    if (blend == 0)
        return least;
    slot gap = unary(graph, OP_ABS, binary(graph, first, OP_SUBTRACT, second));
    slot nearness = with_number(graph, linear(graph, gap, -1 / blend, 1), OP_MAX, 0);
    return binary(graph, least, OP_SUBTRACT, linear(graph, unary(graph, OP_SQUARE, nearness), blend / 4, 0));
}

static struct value join_shapes(struct graph *graph, enum joining joining, slot first, slot second, double blend)
{
    double first_sign = joining == UNION ? 1 : -1, second_sign = joining == INTERSECTION ? -1 : 1;
    slot joined = blended_min(graph, linear(graph, first, first_sign, 0), linear(graph, second, second_sign, 0), blend);
    return value_of(KIND_DISTANCE, linear(graph, joined, first_sign, 0));
}

/* Porter and Duff's operators: each keeps a share of either side, which is a + b * the other's coverage. */
static struct value composite(struct node *node, enum joining joining, const struct value sides[2])
{
    static const double shares[][2][2] = {
        [OVER] = {{1, 0}, {1, -1}}, [IN] = {{0, 1}, {0, 0}},    [OUT] = {{1, -1}, {0, 0}},
        [ATOP] = {{0, 1}, {1, -1}}, [XOR] = {{1, -1}, {1, -1}},
    };
    struct value kept[2];
    for (int side = 0; side < 2; side++) {
        slot coverage = clamped(node->graph, sides[!side].of[CHANNEL_COVERAGE], 0, 1);
        slot share = linear(node->graph, coverage, shares[joining][side][1], shares[joining][side][0]);
        kept[side] =
            value_combine(node->graph, node->form.group, OP_MULTIPLY, value_of(KIND_NUMBER, share), sides[side]);
    }
    return value_combine(node->graph, node->form.group, OP_ADD, kept[0], kept[1]);
}

static struct value join(struct node *node, enum joining joining, const struct value sides[2], double blend)
{
    static const enum opcode codes[] = {
        [ADD] = OP_ADD, [MULTIPLY] = OP_MULTIPLY, [MINIMUM] = OP_MIN, [MAXIMUM] = OP_MAX};
    if (joining < UNION)
        return value_combine(node->graph, node->form.group, codes[joining], sides[0], sides[1]);
    if (joining < OVER && MAX(sides[0].kind, sides[1].kind) <= KIND_DISTANCE)
        return join_shapes(node->graph, joining, sides[0].of[0], sides[1].of[0], blend);
    if (joining >= OVER && kind_is_matter(MIN(sides[0].kind, sides[1].kind)))
        return composite(node, joining, sides);
    config_fault(node->form.file, node->form.group, "the operator %s is for %s", operator_names[joining],
                 joining < OVER ? "shapes; for gas, use add or over" : "gas and aerosols; for shapes, use union");
    return sides[0];
}

struct value node_group(struct node *node)
{
    int count;
    const config_setting_t *list = form_list(&node->form, "of", &count);
    enum joining joining = (enum joining)form_choice(&node->form, "operator", operator_names);
    double blend = form_number(&node->form, "blend", 0, 0, FORM_LARGEST);
    if (!count) {
        config_fault(node->form.file, node->form.group, "a group needs of = ( node, node, ... );");
        return value_of(KIND_NUMBER, 0);
    }
    struct value value = graph_value(node->graph, config_item(list, 0), node->place);
    for (int i = 1; i < count; i++) {
        const struct value sides[] = {value, graph_value(node->graph, config_item(list, i), node->place)};
        bool unites = MAX(sides[0].kind, sides[1].kind) == KIND_DISTANCE && !form_entry(&node->form, "operator");
        value = join(node, unites ? UNION : joining, sides, blend);
    }
    return value;
}

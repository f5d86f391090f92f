/* Solid textures, and the nodes that move or map another node's value. */
#include "model/random.h"
#include "model/scenery/nodes.h"

enum { MOST_OCTAVES = 12, MOST_KNOTS = 256 };

/* `stream` tells apart the noises of one node. */
static slot noise_at(struct node *node, enum noise_kind kind, vec3 size, int octaves, int stream)
{
    struct graph *graph = node->graph;
    uint64_t seed = (uint64_t)form_whole(&node->form, "seed", 0, 0, 999999999);
    struct noise noise = {.kind = kind,
                          .seed = (uint32_t)random_bits(random_bits(graph->seed, seed), (uint64_t)stream),
                          .octaves = octaves,
                          .gain = (float)form_number(&node->form, "gain", 0.5, 0, 2)};
    double finest = vec3_least(size);
    while (noise.resolved < octaves && ldexp(finest, -noise.resolved) >= 1.5 * node->place.voxel)
        noise.resolved++;
    slot at[3];
    for (int axis = 0; axis < 3; axis++)
        at[axis] = with_number(graph, node->place.at[axis], OP_MULTIPLY, 1 / size.at[axis]);
    return program_noise(graph->program, &noise, at);
}

static vec3 feature_size(struct node *node)
{
    return form_vector(&node->form, "size", REQUIRED, FORM_SMALLEST, FORM_LARGEST);
}

static int octave_count(struct node *node)
{
    return form_whole(&node->form, "octaves", 4, 1, MOST_OCTAVES);
}

static struct value texture(struct node *node, enum noise_kind kind)
{
    return value_of(KIND_NUMBER, noise_at(node, kind, feature_size(node), octave_count(node), 0));
}

struct value node_noise(struct node *node)
{
    return texture(node, NOISE_PLAIN);
}

struct value node_turbulence(struct node *node)
{
    return texture(node, NOISE_TURBULENCE);
}

struct value node_billows(struct node *node)
{
    return texture(node, NOISE_BILLOWS);
}

struct value node_marble(struct node *node)
{
    struct graph *graph = node->graph;
    double period = form_number(&node->form, "period", REQUIRED, FORM_SMALLEST, FORM_LARGEST);
    slot swirl = binary(graph, node_number(node, "amount", 2), OP_MULTIPLY, node_turbulence(node).of[0]);
    slot turns = binary(graph, with_number(graph, node->place.at[0], OP_DIVIDE, period), OP_ADD, swirl);
    slot wave = unary(graph, OP_SIN, with_number(graph, turns, OP_MULTIPLY, 2 * M_PI));
    return value_of(KIND_NUMBER, linear(graph, wave, 0.5, 0.5));
}

/* Every node can be placed, so there is nothing left to do. */
struct value node_transform(struct node *node)
{
    return node_input(node, "of", REQUIRED, KIND_AEROSOL);
}

struct place node_jitter(struct node *node, double amount, vec3 size, int octaves)
{
    struct place moved = node->place;
    for (int axis = 0; axis < 3; axis++) {
        slot shift =
            with_number(node->graph, noise_at(node, NOISE_PLAIN, size, octaves, 1 + axis), OP_MULTIPLY, amount);
        moved.at[axis] = binary(node->graph, moved.at[axis], OP_ADD, shift);
    }
    return moved;
}

struct value node_warp(struct node *node)
{
    double amount = form_number(&node->form, "amount", REQUIRED, 0, FORM_LARGEST);
    struct place moved = node_jitter(node, amount, feature_size(node), octave_count(node));
    return node_input_at(node, "of", REQUIRED, KIND_AEROSOL, moved);
}

static bool read_knot(struct library *library, const config_setting_t *pair, float before, float *at, vec3 *value)
{
    double position;
    if (config_setting_is_group(pair) || config_setting_length(pair) != 2 ||
        !setting_number(config_item(pair, 0), &position) || fabs(position) > FORM_LARGEST)
        return config_fault(library->file, pair, "a curve is a list of pairs, such as ((0, 1), (0.1, 0))");
    *at = (float)position;
    *value = graph_fixed_color(library, config_item(pair, 1));
    return *at >= before || config_fault(library->file, pair, "a curve's positions must rise");
}

struct value node_curve(struct node *node, const char *name, slot at)
{
    int count;
    const config_setting_t *list = form_list(&node->form, name, &count);
    struct value result = value_of(KIND_NUMBER, constant(node->graph, 0));
    if (list && (count < 1 || count > MOST_KNOTS))
        count = config_fault(node->form.file, list, "a curve has 1 to %d pairs", MOST_KNOTS);
    float knots[3][MOST_KNOTS][2];
    float position = -INFINITY;
    for (int i = 0; i < count; i++) {
        vec3 value = {0};
        if (!read_knot(node->graph->library, config_item(list, i), position, &position, &value))
            return result;
        for (int channel = 0; channel < 3; channel++)
            memcpy(knots[channel][i], (float[]){position, (float)value.at[channel]}, sizeof **knots);
    }
    for (int channel = 0; count && channel < 3; channel++) {
        struct lookup *curve =
            lookup_create((int[]){2, count, 1}, g_memdup2(knots[channel], (size_t)count * sizeof **knots));
        result.of[channel] = program_curve(node->graph->program, curve, at);
        lookup_unref(curve);
    }
    if (result.of[0] == result.of[1] && result.of[0] == result.of[2])
        return value_of(KIND_NUMBER, result.of[0]);
    result.kind = KIND_COLOR;
    return result;
}

struct value node_ramp(struct node *node)
{
    form_require(&node->form, "points");
    return node_curve(node, "points", node_number(node, "of", REQUIRED));
}

/* How fast the distance grows on the way to a point: near a surface, the cosine of the angle at which light from there
 * falls. Taking the least of several longer and longer steps finds what stands in the way, as a soft shadow. */
struct value node_facing(struct node *node)
{
    struct graph *graph = node->graph;
    form_require(&node->form, "toward");
    vec3 toward = form_point(&node->form, "toward", vec3_of(0, 0, 0));
    double reach = form_number(&node->form, "reach", REQUIRED, FORM_SMALLEST, FORM_LARGEST);
    slot here = node_number(node, "of", REQUIRED), way[3], least = constant(graph, 1);
    for (int axis = 0; axis < 3; axis++)
        way[axis] = binary(graph, constant(graph, toward.at[axis]), OP_SUBTRACT, node->place.at[axis]);
    slot range = length_of(graph, way, 3);
    for (int step = form_whole(&node->form, "steps", 1, 1, 12); step > 0; step--) {
        slot length = with_number(graph, range, OP_MIN, ldexp(reach, 1 - step));
        slot share = clamped(graph, binary(graph, length, OP_DIVIDE, range), 0, 1);
        struct place there = node->place;
        for (int axis = 0; axis < 3; axis++)
            there.at[axis] = binary(graph, there.at[axis], OP_ADD, binary(graph, share, OP_MULTIPLY, way[axis]));
        slot gain = binary(graph, node_input_at(node, "of", REQUIRED, KIND_DISTANCE, there).of[0], OP_SUBTRACT, here);
        least = binary(graph, least, OP_MIN, binary(graph, gain, OP_DIVIDE, length));
    }
    return value_of(KIND_NUMBER, with_number(graph, least, OP_MAX, -1));
}

/* Compiles the nodes of a scene graph (docs/nebulae.md) into a program.
 * A node is a function of a point, so compiling it means asking for its value at a place. */
#pragma once

#include "model/scenery/form.h"
#include "model/scenery/plan.h"

enum kind { KIND_NUMBER, KIND_DISTANCE, KIND_COLOR, KIND_GAS, KIND_AEROSOL };

/* Matter is a texel's four channels, and the share of space that it covers, which only compositing uses. */
enum { CHANNEL_EXTINCTION = 3, CHANNEL_COVERAGE, CHANNEL_COUNT };

struct value {
    enum kind kind;
    slot of[CHANNEL_COUNT]; /* a number or a distance is in every channel */
};

struct place {
    slot at[3];
    double voxel; /* the side of a voxel here; finer detail is smoothed away */
};

/* What the graphs of one scene share. */
struct library {
    const struct config_file *file;
    const struct plan_desc *desc;
    const config_setting_t *nodes; /* those with names; may be NULL */
    GHashTable *assets;            /* by the node that they were loaded for */
    GPtrArray *files;
    GPtrArray *open_nodes; /* being compiled, outermost first */
    int nodes_compiled;
};

struct graph {
    struct library *library;
    struct program *program;
    uint64_t seed;
    GHashTable *named_values;
};

/* A node being compiled. */
struct node {
    struct graph *graph;
    struct form form;
    struct place place;
};

struct graph graph_open(struct library *library, uint64_t seed);
/* The caller owns the program. `setting` is blamed if it has grown too long. */
struct program *graph_close(struct graph *graph, const config_setting_t *setting);

/* Of a number, a colour, a formula or a node. After a fault it is of no use, but harmless. */
struct value graph_value(struct graph *graph, const config_setting_t *setting, struct place place);
/* Of the node with this name, which `user` asks for. */
struct value graph_named(struct graph *graph, const char *name, const config_setting_t *user, struct place place);
struct value formula_value(struct graph *graph, const config_setting_t *setting, struct place place);
/* Whether the name is one that formulas keep for themselves. */
bool formula_reserves(const char *name);
/* A number or a colour that does not depend on the place. */
vec3 graph_fixed_color(struct library *library, const config_setting_t *setting);

/* An entry's value, which is a fault if its kind comes after `widest`. */
struct value node_input_at(struct node *node, const char *name, double fallback, enum kind widest, struct place place);
struct value node_input(struct node *node, const char *name, double fallback, enum kind widest);
slot node_number(struct node *node, const char *name, double fallback);
/* The full name of the file that an entry names; NULL if it names none. The caller frees it. */
char *library_path(struct library *library, struct form *form, const char *name);

/* Channel by channel. `setting` is blamed if the kinds do not go together. */
struct value value_combine(struct graph *graph, const config_setting_t *setting, enum opcode code, struct value first,
                           struct value second);
/* Moves a place into the coordinates that `to_outer` maps from. */
struct place place_within(struct graph *graph, struct place place, const struct transform *to_outer);

static inline struct value value_of(enum kind kind, slot only)
{
    return (struct value){kind, {only, only, only, only, only}};
}

static inline bool kind_is_matter(enum kind kind)
{
    return kind >= KIND_GAS;
}

static inline struct place place_root(double voxel)
{
    return (struct place){{0, 1, 2}, voxel};
}

/* Shorthand for building programs. */

static inline slot constant(struct graph *graph, double number)
{
    return program_constant(graph->program, number);
}

static inline slot unary(struct graph *graph, enum opcode code, slot input)
{
    return program_unary(graph->program, code, input);
}

static inline slot binary(struct graph *graph, slot first, enum opcode code, slot second)
{
    return program_binary(graph->program, code, first, second);
}

static inline slot with_number(struct graph *graph, slot first, enum opcode code, double second)
{
    return binary(graph, first, code, constant(graph, second));
}

/* input * factor + offset */
static inline slot linear(struct graph *graph, slot input, double factor, double offset)
{
    return with_number(graph, with_number(graph, input, OP_MULTIPLY, factor), OP_ADD, offset);
}

static inline slot clamped(struct graph *graph, slot input, double low, double high)
{
    return with_number(graph, with_number(graph, input, OP_MAX, low), OP_MIN, high);
}

static inline slot length_of(struct graph *graph, const slot *sides, int count)
{
    slot sum = constant(graph, 0);
    for (int i = 0; i < count; i++)
        sum = binary(graph, sum, OP_ADD, unary(graph, OP_SQUARE, sides[i]));
    return unary(graph, OP_SQRT, sum);
}

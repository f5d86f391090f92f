/* A scene graph, flattened: a list of operations on single numbers, each of which uses the results of earlier ones.
 * In this form it is quick to evaluate, to bound over a box, and to recognise again. */
#pragma once

#include "model/scenery/lookup.h"
#include "model/scenery/noise.h"

#include <glib.h>

enum { PROGRAM_MAX_OPERATIONS = 8192 };

/* Each is defined everywhere: a quotient by 0 is 0, and a root or a power takes a negative number as 0. */
enum opcode {
    OP_COORDINATE,
    OP_CONSTANT,
    OP_ABS,
    OP_SQUARE,
    OP_SQRT,
    OP_EXP,
    OP_SIN,
    OP_EASE, /* 0 up to 0, rising smoothly to 1 at 1 */
    OP_CURVE,
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY, /* wherever the first factor is 0 throughout a brick, the second is not evaluated */
    OP_DIVIDE,
    OP_MIN,
    OP_MAX,
    OP_POWER,
    OP_NOISE,
    OP_TABLE,
};

/* The result of an operation, by its place in the list. The first three are x, y and z. */
typedef int slot;

struct operation {
    enum opcode code;
    slot inputs[3]; /* 0 where it has fewer */
    float constant;
    int table;
    struct noise noise;
};

struct program {
    GArray *operations;
    GPtrArray *tables;
    GHashTable *known; /* from an operation to its slot, so that none is there twice */
    bool is_too_long;  /* and so its results are wrong */
};

struct program *program_create(void);
void program_destroy(struct program *program); /* Accepts NULL. */

static inline const struct operation *program_at(const struct program *program, slot index)
{
    return &g_array_index(program->operations, struct operation, index);
}

slot program_constant(struct program *program, double value);
slot program_unary(struct program *program, enum opcode code, slot input);
slot program_binary(struct program *program, enum opcode code, slot first, slot second);
slot program_noise(struct program *program, const struct noise *noise, const slot at[3]);
/* These keep a reference to the table. */
slot program_table(struct program *program, struct lookup *table, const slot at[3]);
slot program_curve(struct program *program, struct lookup *curve, slot at);

/* Adds all that decides the program's results. */
void program_digest(const struct program *program, GChecksum *checksum);
/* Needed before it is evaluated. */
bool program_prepare(const struct program *program, struct share share, struct error *err);

/* Holds each value that the operation can give for inputs within these intervals. */
struct interval operation_bound(const struct program *program, const struct operation *operation,
                                const struct interval inputs[3]);

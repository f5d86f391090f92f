#include "model/scenery/machine.h"

#include "model/scenery/arithmetic.h"

struct machine {
    const struct program *program;
    float (*values)[BATCH];
    struct interval *bounds;
    bool *is_known;
};

struct machine *machine_create(const struct program *program)
{
    guint count = program->operations->len;
    struct machine *machine = g_new0(struct machine, 1);
    machine->program = program;
    machine->values = g_aligned_alloc(count, sizeof *machine->values, 64);
    machine->bounds = g_new0(struct interval, count);
    machine->is_known = g_new0(bool, count);
    return machine;
}

void machine_destroy(struct machine *machine)
{
    if (!machine)
        return;
    g_aligned_free(machine->values);
    g_free(machine->bounds);
    g_free(machine->is_known);
    g_free(machine);
}

void machine_enter(struct machine *machine, const struct interval box[3])
{
    struct interval *bounds = memcpy(machine->bounds, box, 3 * sizeof *box);
    for (slot index = 3; index < (slot)machine->program->operations->len; index++) {
        const struct operation *operation = program_at(machine->program, index);
        const slot *in = operation->inputs;
        bounds[index] = operation_bound(machine->program, operation,
                                        (struct interval[]){bounds[in[0]], bounds[in[1]], bounds[in[2]]});
        machine->is_known[index] &= operation->code == OP_CONSTANT;
    }
}

struct interval machine_bound(const struct machine *machine, slot index)
{
    return machine->bounds[index];
}

float *machine_points(struct machine *machine, int axis)
{
    machine->is_known[axis] = true;
    return machine->values[axis];
}

#define EACH(code, expression)                                                                                         \
    case code:                                                                                                         \
        for (int i = 0; i < BATCH; i++)                                                                                \
            out[i] = expression;                                                                                       \
        break

VECTORISED static void calculate(enum opcode code, float constant, const float *restrict a, const float *restrict b,
                                 float *restrict out)
{
    switch (code) {
        EACH(OP_CONSTANT, constant);
        EACH(OP_ABS, fabsf(a[i]));
        EACH(OP_SQUARE, a[i] * a[i]);
        EACH(OP_SQRT, safe_root(a[i]));
        EACH(OP_EXP, expf(a[i]));
        EACH(OP_SIN, sinf(a[i]));
        EACH(OP_EASE, eased(a[i]));
        EACH(OP_ADD, a[i] + b[i]);
        EACH(OP_SUBTRACT, a[i] - b[i]);
        EACH(OP_MULTIPLY, a[i] * b[i]);
        EACH(OP_DIVIDE, safe_quotient(a[i], b[i]));
        EACH(OP_MIN, lesser(a[i], b[i]));
        EACH(OP_MAX, greater(a[i], b[i]));
        EACH(OP_POWER, safe_power(a[i], b[i]));
    default:
        break;
    }
}

static bool is_all_zero(const float *values)
{
    for (int i = 0; i < BATCH; i++)
        if (values[i] != 0)
            return false;
    return true;
}

/* The input that a minimum or a maximum takes throughout the box, or -1. */
static slot sure_choice(const struct machine *machine, const struct operation *operation)
{
    if (operation->code != OP_MIN && operation->code != OP_MAX)
        return -1;
    for (int low = 0; low < 2; low++)
        if (machine->bounds[operation->inputs[low]].high < machine->bounds[operation->inputs[!low]].low)
            return operation->inputs[operation->code == OP_MIN ? low : !low];
    return -1;
}

static void operate(const struct program *program, const struct operation *operation, const float *const in[3],
                    float *out)
{
    if (operation->code == OP_NOISE)
        noise_sample(&operation->noise, in, out);
    else if (operation->code == OP_TABLE)
        lookup_sample(program->tables->pdata[operation->table], in, out);
    else if (operation->code == OP_CURVE)
        curve_sample(program->tables->pdata[operation->table], in[0], out);
    else
        calculate(operation->code, 0, in[0], in[1], out);
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than PROGRAM_MAX_OPERATIONS
const float *machine_values(struct machine *machine, slot index)
{
    float *out = machine->values[index];
    if (machine->is_known[index])
        return out;
    const struct operation *operation = program_at(machine->program, index);
    slot choice = sure_choice(machine, operation);
    if (choice >= 0)
        return machine_values(machine, choice);
    machine->is_known[index] = true;
    struct interval bound = machine->bounds[index];
    if (bound.low == bound.high) {
        calculate(OP_CONSTANT, bound.low, NULL, NULL, out);
    } else if (operation->code == OP_MULTIPLY && is_all_zero(machine_values(machine, operation->inputs[0]))) {
        memset(out, 0, sizeof *machine->values);
    } else {
        const float *in[3];
        for (int i = 0; i < 3; i++)
            in[i] = machine_values(machine, operation->inputs[i]);
        operate(machine->program, operation, in, out);
    }
    return out;
}

float *program_evaluate(const struct program *program, slot index, const vec3 *points, size_t count)
{
    static const struct interval everywhere[3] = {{-INFINITY, INFINITY}, {-INFINITY, INFINITY}, {-INFINITY, INFINITY}};
    struct error never; /* only cancelling can fail it */
    program_prepare(program, (struct share){0}, &never);
    struct machine *machine = machine_create(program);
    float *values = g_new(float, count);
    for (size_t first = 0; first < count; first += BATCH) {
        machine_enter(machine, everywhere);
        for (int axis = 0; axis < 3; axis++)
            for (size_t i = 0; i < BATCH; i++)
                machine_points(machine, axis)[i] = (float)points[MIN(first + i, count - 1)].at[axis];
        memcpy(values + first, machine_values(machine, index), MIN(BATCH, count - first) * sizeof *values);
    }
    machine_destroy(machine);
    return values;
}

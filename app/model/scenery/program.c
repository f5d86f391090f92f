#include "model/scenery/program.h"

#include "base/floats.h"

#include <math.h>

static slot append(struct program *program, struct operation operation)
{
    g_autoptr(GBytes) key = g_bytes_new(&operation, sizeof operation);
    void *found;
    if (g_hash_table_lookup_extended(program->known, key, NULL, &found))
        return GPOINTER_TO_INT(found);
    slot index = (slot)program->operations->len;
    if (index == PROGRAM_MAX_OPERATIONS) {
        program->is_too_long = true;
        return 0;
    }
    g_array_append_val(program->operations, operation);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): GLib's way to keep a number
    g_hash_table_insert(program->known, g_steal_pointer(&key), GINT_TO_POINTER(index));
    return index;
}

struct program *program_create(void)
{
    struct program *program = g_new0(struct program, 1);
    program->operations = g_array_new(false, false, sizeof(struct operation));
    program->tables = g_ptr_array_new_with_free_func((GDestroyNotify)lookup_unref);
    program->known = g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    for (int axis = 0; axis < 3; axis++)
        append(program, (struct operation){OP_COORDINATE, .constant = (float)axis});
    return program;
}

void program_destroy(struct program *program)
{
    if (!program)
        return;
    g_array_unref(program->operations);
    g_ptr_array_unref(program->tables);
    g_hash_table_unref(program->known);
    g_free(program);
}

slot program_constant(struct program *program, double value)
{
    return append(program, (struct operation){OP_CONSTANT, .constant = floats_narrow(value)});
}

static bool equals(const struct program *program, slot index, float value)
{
    return program_at(program, index)->code == OP_CONSTANT && program_at(program, index)->constant == value;
}

/* Whatever comes to one value everywhere is worked out now. */
static slot fold(struct program *program, struct operation operation)
{
    struct interval inputs[3];
    for (int i = 0; i < 3; i++) {
        const struct operation *input = program_at(program, operation.inputs[i]);
        inputs[i] = input->code == OP_CONSTANT ? (struct interval){input->constant, input->constant}
                                               : (struct interval){-INFINITY, INFINITY};
    }
    struct interval result = operation_bound(program, &operation, inputs);
    return result.low == result.high ? program_constant(program, result.low) : append(program, operation);
}

slot program_unary(struct program *program, enum opcode code, slot input)
{
    return fold(program, (struct operation){code, .inputs = {input}});
}

slot program_binary(struct program *program, enum opcode code, slot first, slot second)
{
    float neutral = code == OP_ADD || code == OP_SUBTRACT ? 0 : 1;
    if (code >= OP_ADD && code <= OP_DIVIDE && equals(program, second, neutral))
        return first;
    if ((code == OP_ADD || code == OP_MULTIPLY) && equals(program, first, neutral))
        return second;
    if ((code == OP_MULTIPLY && first == second) || (code == OP_POWER && equals(program, second, 2)))
        return program_unary(program, OP_SQUARE, first);
    return fold(program, (struct operation){code, .inputs = {first, second}});
}

slot program_noise(struct program *program, const struct noise *noise, const slot at[3])
{
    return append(program, (struct operation){OP_NOISE, {at[0], at[1], at[2]}, .noise = *noise});
}

static int table_number(struct program *program, struct lookup *table)
{
    for (guint i = 0; i < program->tables->len; i++)
        if (memcmp(((struct lookup *)program->tables->pdata[i])->digest, table->digest, DIGEST_BYTES) == 0)
            return (int)i;
    g_ptr_array_add(program->tables, lookup_ref(table));
    return (int)program->tables->len - 1;
}

slot program_table(struct program *program, struct lookup *table, const slot at[3])
{
    return append(program, (struct operation){OP_TABLE, {at[0], at[1], at[2]}, .table = table_number(program, table)});
}

slot program_curve(struct program *program, struct lookup *curve, slot at)
{
    return fold(program, (struct operation){OP_CURVE, {at}, .table = table_number(program, curve)});
}

void program_digest(const struct program *program, GChecksum *checksum)
{
    g_checksum_update(checksum, (const guchar *)program->operations->data,
                      (gssize)(program->operations->len * sizeof(struct operation)));
    for (guint i = 0; i < program->tables->len; i++)
        g_checksum_update(checksum, ((struct lookup *)program->tables->pdata[i])->digest, DIGEST_BYTES);
}

bool program_prepare(const struct program *program, struct share share, struct error *err)
{
    double count = program->tables->len;
    for (guint i = 0; i < program->tables->len; i++)
        if (!lookup_prepare(program->tables->pdata[i], share_part(share, i / count, (i + 1) / count), err))
            return false;
    return true;
}

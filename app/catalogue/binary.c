#include "catalogue/binary.h"

#include "base/text.h"

#include <math.h>

static const struct datatype datatypes[] = {
    {"char", 'A', COLUMN_TEXT, STORED_CHARACTER, 1, 1},
    {"unicodeChar", 0, COLUMN_TEXT, STORED_CHARACTER, 2, 1},
    {"boolean", 'L', COLUMN_BOOLEAN, STORED_BOOLEAN, 1, 1},
    {"bit", 'X', COLUMN_INTEGER, STORED_BIT, 1, 1},
    {"unsignedByte", 'B', COLUMN_INTEGER, STORED_UNSIGNED, 1, 1},
    {"short", 'I', COLUMN_INTEGER, STORED_SIGNED, 2, 1},
    {"int", 'J', COLUMN_INTEGER, STORED_SIGNED, 4, 1},
    {"long", 'K', COLUMN_INTEGER, STORED_SIGNED, 8, 1},
    {"float", 'E', COLUMN_REAL, STORED_REAL, 4, 1},
    {"double", 'D', COLUMN_REAL, STORED_REAL, 8, 1},
    {"floatComplex", 'C', COLUMN_TEXT, STORED_REAL, 4, 2},
    {"doubleComplex", 'M', COLUMN_TEXT, STORED_REAL, 8, 2},
};

const struct datatype *datatype_named(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(datatypes); i++)
        if (g_ascii_strcasecmp(datatypes[i].name, name) == 0)
            return datatypes + i;
    return NULL;
}

const struct datatype *datatype_lettered(char letter)
{
    for (size_t i = 0; letter && i < G_N_ELEMENTS(datatypes); i++)
        if (datatypes[i].letter == g_ascii_toupper(letter))
            return datatypes + i;
    return NULL;
}

int64_t binary_size(const struct datatype *datatype, int64_t count)
{
    return datatype->storage == STORED_BIT ? (count + 7) / 8 : count * datatype->bytes * datatype->parts;
}

/* Hexadecimal is allowed. */
static bool set_integer(struct table *table, struct column *column, const char *text)
{
    bool is_hex = text[0] == '0' && (text[1] == 'x' || text[1] == 'X');
    gint64 whole;
    if (!g_ascii_string_to_signed(is_hex ? text + 2 : text, is_hex ? 16 : 10, INT64_MIN, INT64_MAX, &whole, NULL))
        return false;
    table_set(table, column, table->row_count - 1, whole_format(whole).text);
    return true;
}

static bool set_real(struct table *table, struct column *column, const char *text)
{
    char *end;
    double number = g_ascii_strtod(text, &end);
    if (!*end && !isnan(number))
        table_set(table, column, table->row_count - 1, text + (*text == '+'));
    return !*end;
}

bool tabledata_set(struct table *table, int index, char *text, const char *null, struct error *err)
{
    struct column *column = table_column(table, index);
    if (!*g_strstrip(text) || strcmp(text, null) == 0)
        return true;
    if (column_is_numeric(column))
        return (column->type == COLUMN_REAL ? set_real(table, column, text)
                                            : set_integer(table, column, text) || !g_ascii_strcasecmp(text, "nan")) ||
               error_set(err, "%.40s is '%.40s', which is not a number of type %s", column->name, text,
                         column->datatype);
    bool is_boolean = column->type == COLUMN_BOOLEAN && !*column->array_size;
    const char *truth = strchr("Tt1", *text) ? "T" : strchr("Ff0", *text) ? "F" : "";
    table_set(table, column, table->row_count - 1, is_boolean ? truth : text);
    return true;
}

uint64_t binary_unsigned(const guint8 *bytes, int size)
{
    uint64_t bits = 0;
    for (int i = 0; i < size; i++)
        bits = bits << 8 | bytes[i];
    return bits;
}

bool binary_bit(const guint8 *bytes, int64_t index)
{
    return bytes[index / 8] >> (7 - index % 8) & 1;
}

static void append_value(GString *text, const struct datatype *datatype, uint64_t bits)
{
    union {
        uint64_t bits;
        double value;
    } wide = {bits};
    union {
        uint32_t bits;
        float value;
    } narrow = {(uint32_t)bits};
    uint64_t sign = datatype->storage == STORED_SIGNED ? UINT64_C(1) << (8 * datatype->bytes - 1) : 0;
    if (datatype->storage == STORED_REAL)
        g_string_append(text,
                        (datatype->bytes == 4 ? number_format_float(narrow.value) : number_format(wide.value)).text);
    else if (datatype->storage == STORED_BOOLEAN)
        g_string_append_c(text, g_ascii_isalnum((char)bits) ? (char)bits : '?');
    else
        g_string_append(text, whole_format((int64_t)((bits ^ sign) - sign)).text);
}

void binary_format(GString *text, const struct datatype *datatype, const guint8 *bytes, int64_t count)
{
    g_string_truncate(text, 0);
    for (int64_t i = 0; i < count * datatype->parts; i++) {
        uint64_t bits = datatype->storage == STORED_BIT ? binary_bit(bytes, i)
                                                        : binary_unsigned(bytes + i * datatype->bytes, datatype->bytes);
        if (datatype->storage != STORED_CHARACTER)
            append_value(i ? g_string_append_c(text, ' ') : text, datatype, bits);
        else if (datatype->bytes == 1)
            g_string_append_c(text, (char)bits);
        else
            g_string_append_unichar(text, (gunichar)bits);
    }
}

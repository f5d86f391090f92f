#include "catalogue/votable.h"

#include "base/text.h"

#include <math.h>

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

bool votable_set_cell(struct table *table, int index, const struct votable_field *field, char *text, struct error *err)
{
    struct column *column = table_column(table, index);
    if (!*g_strstrip(text) || strcmp(text, field->null) == 0)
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

struct stream {
    const guint8 *at, *end;
};

/* NULL if the stream ends first. */
static const guint8 *take(struct stream *stream, int64_t size)
{
    if (size > stream->end - stream->at)
        return NULL;
    stream->at += size;
    return stream->at - size;
}

static uint64_t big_endian(const guint8 *bytes, int size)
{
    uint64_t bits = 0;
    for (int i = 0; i < size; i++)
        bits = bits << 8 | bytes[i];
    return bits;
}

static bool bit_at(const guint8 *bytes, int64_t index)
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
    uint64_t sign = datatype->kind == STORED_SIGNED ? UINT64_C(1) << (8 * datatype->bytes - 1) : 0;
    if (datatype->kind == STORED_REAL)
        g_string_append(text,
                        (datatype->bytes == 4 ? number_format_float(narrow.value) : number_format(wide.value)).text);
    else if (datatype->kind == STORED_BOOLEAN)
        g_string_append_c(text, g_ascii_isalnum((char)bits) ? (char)bits : '?');
    else
        g_string_append_printf(text, "%" G_GINT64_FORMAT, (gint64)((bits ^ sign) - sign));
}

static void format_values(GString *text, const struct datatype *datatype, const guint8 *bytes, int64_t count)
{
    for (int64_t i = 0; i < count; i++) {
        uint64_t bits =
            datatype->kind == STORED_BIT ? bit_at(bytes, i) : big_endian(bytes + i * datatype->bytes, datatype->bytes);
        if (datatype->kind != STORED_CHARACTER)
            append_value(i ? g_string_append_c(text, ' ') : text, datatype, bits);
        else if (datatype->bytes == 1)
            g_string_append_c(text, (char)bits);
        else
            g_string_append_unichar(text, (gunichar)bits);
    }
}

static bool read_cell(struct stream *stream, const struct votable_field *field, GString *text)
{
    const struct datatype *datatype = field->datatype;
    const guint8 *length = field->varies ? take(stream, 4) : NULL;
    if (field->varies && !length)
        return false;
    int64_t count = field->count * datatype->parts * (length ? (int64_t)big_endian(length, 4) : 1);
    const guint8 *bytes = take(stream, datatype->kind == STORED_BIT ? (count + 7) / 8 : count * datatype->bytes);
    if (bytes)
        format_values(g_string_truncate(text, 0), datatype, bytes, count);
    return bytes != NULL;
}

bool votable_read_stream(struct table *table, const struct votable_field *fields, bool has_null_flags,
                         const guint8 *bytes, size_t size, struct error *err)
{
    int width = table_column_count(table);
    g_autoptr(GString) text = g_string_new(NULL);
    for (struct stream stream = {bytes, bytes + size}; stream.at < stream.end;) {
        const guint8 *nulls = take(&stream, has_null_flags ? (width + 7) / 8 : 0);
        if (!table_add_row(table, err))
            return false;
        for (int i = 0; i < width; i++) {
            if (!nulls || !read_cell(&stream, fields + i, text))
                return error_set(err, "the binary data end inside row %d", table->row_count);
            if (!(has_null_flags && bit_at(nulls, i)) && !votable_set_cell(table, i, fields + i, text->str, err))
                return false;
        }
    }
    return true;
}

/* FITS tables, binary and ASCII. */
#include "base/text.h"
#include "catalogue/formats.h"
#include "catalogue/meaning.h"
#include "cube/fits_file.h"

#include <math.h>

struct reader {
    fitsfile *fits;
    int64_t size;
    int64_t values_left; /* of TABLE_MAX_CELLS, which the elements of arrays count against */
    bool is_ascii;
    int status;
    struct table *table;
};

/* How a column is read. */
struct form {
    int number;  /* from 1 */
    int read_as; /* TSTRING, TLOGICAL, TBIT, TLONGLONG, TULONGLONG, TFLOAT, TDOUBLE, TCOMPLEX or TDBLCOMPLEX */
    bool varies;
    LONGLONG repeat, width;
};

static const struct kind {
    int code, read_as;
    enum column_type type;
    const char *datatype;
} kinds[] = {
    {TSTRING, TSTRING, COLUMN_TEXT, ""},
    {TLOGICAL, TLOGICAL, COLUMN_BOOLEAN, "boolean"},
    {TBIT, TBIT, COLUMN_BOOLEAN, "boolean"},
    {TBYTE, TLONGLONG, COLUMN_INTEGER, "unsignedByte"},
    {TSHORT, TLONGLONG, COLUMN_INTEGER, "short"},
    {TULONGLONG, TULONGLONG, COLUMN_INTEGER, "long"},
    {TFLOAT, TFLOAT, COLUMN_REAL, "float"},
    {TDOUBLE, TDOUBLE, COLUMN_REAL, "double"},
    {TCOMPLEX, TCOMPLEX, COLUMN_TEXT, "floatComplex"},
    {TDBLCOMPLEX, TDBLCOMPLEX, COLUMN_TEXT, "doubleComplex"},
    {0, TLONGLONG, COLUMN_INTEGER, "long"}, /* every other */
};

static const char *read_text(const struct reader *reader, const char *key)
{
    char value[FLEN_VALUE];
    return fits_read_key(reader->fits, TSTRING, key, value, NULL, &(int){0}) ? "" : table_keep(reader->table, value);
}

static const char *column_key(const struct reader *reader, const char *stem, int number)
{
    return read_text(reader, header_key("%s%d", stem, number).text);
}

static bool add_column(struct reader *reader, struct form *form, struct error *err)
{
    int code = 0;
    if (fits_get_eqcoltypell(reader->fits, form->number, &code, &form->repeat, &form->width, &reader->status))
        return fits_status_check(reader->status, "read its columns", err);
    form->varies = code < 0;
    const struct kind *kind = kinds;
    /* The digits of an ASCII table may be more than a float holds. */
    while (kind->code && kind->code != (reader->is_ascii && code == TFLOAT ? TDOUBLE : abs(code)))
        kind++;
    form->read_as = kind->read_as;
    g_autofree char *count = g_strdup_printf("%lld", form->repeat);
    bool is_single = kind->code == TSTRING || (form->repeat <= 1 && !form->varies);
    struct column like = {.name = column_key(reader, "TTYPE", form->number),
                          .unit = column_key(reader, "TUNIT", form->number),
                          .ucd = column_key(reader, "TUCD", form->number),
                          .description = column_key(reader, "TCOMM", form->number),
                          .datatype = kind->datatype,
                          .array_size = is_single      ? ""
                                        : form->varies ? "*"
                                                       : count,
                          .type = kind->type};
    return table_add_column(reader->table, &like, err) != NULL;
}

static void read_string(struct reader *reader, const struct form *form, int row, LONGLONG length, GString *text)
{
    length = reader->is_ascii ? form->width : length;
    g_autofree char *bytes = g_malloc0((gsize)length + 1);
    if (reader->is_ascii)
        fits_read_col_str(reader->fits, form->number, row + 1, 1, 1, "", &bytes, &(int){0}, &reader->status);
    else
        fits_read_col_byt(reader->fits, form->number, row + 1, 1, length, 0, (unsigned char *)bytes, &(int){0},
                          &reader->status);
    g_string_append(text, g_strchomp(bytes));
}

static void append_value(GString *text, int read_as, const void *values, LONGLONG i)
{
    if (read_as == TLOGICAL || read_as == TBIT)
        g_string_append_c(text, ((const char *)values)[i] ? 'T' : 'F');
    else if (read_as == TLONGLONG)
        g_string_append_printf(text, "%lld", ((const LONGLONG *)values)[i]);
    else if (read_as == TULONGLONG)
        g_string_append_printf(text, "%llu", ((const ULONGLONG *)values)[i]);
    else if (read_as == TFLOAT || read_as == TCOMPLEX)
        g_string_append(text, number_format_float(((const float *)values)[i]).text);
    else
        g_string_append(text, number_format(((const double *)values)[i]).text);
}

/* Within an array, an integer's null stays the number that stands for it. */
static void read_values(struct reader *reader, const struct form *form, int row, LONGLONG count, GString *text)
{
    int read_as = form->read_as;
    g_autofree double *values = g_new0(double, 2 * (gsize)count);
    char is_null = 0;
    if (read_as == TBIT)
        fits_read_col_bit(reader->fits, form->number, row + 1, 1, count, (char *)values, &reader->status);
    else if (count == 1 && (read_as == TLOGICAL || read_as == TLONGLONG || reader->is_ascii))
        fits_read_colnull(reader->fits, read_as, form->number, row + 1, 1, 1, values, &is_null, &(int){0},
                          &reader->status);
    else
        fits_read_col(reader->fits, read_as, form->number, row + 1, 1, count, NULL, values, &(int){0}, &reader->status);
    count *= read_as == TCOMPLEX || read_as == TDBLCOMPLEX ? 2 : 1;
    for (LONGLONG i = 0; i < count && !is_null; i++)
        append_value(i ? g_string_append_c(text, ' ') : text, read_as, values, i);
}

static bool read_cell(struct reader *reader, const struct form *form, int row, GString *text, struct error *err)
{
    LONGLONG count = form->repeat;
    if (form->varies)
        fits_read_descriptll(reader->fits, form->number, row + 1, &count, &(LONGLONG){0}, &reader->status);
    if (count < 0 || count > reader->size || form->width > reader->size)
        return error_set(err, "a cell claims more data than the file has");
    /* Arrays of varying length may all share one stretch of the file. */
    reader->values_left -= form->read_as == TSTRING ? count / 8 : count;
    if (reader->values_left < 0)
        return error_set(err, "too many values (the limit is %d); drop some columns", TABLE_MAX_CELLS);
    g_string_truncate(text, 0);
    if (count > 0)
        (form->read_as == TSTRING ? read_string : read_values)(reader, form, row, count, text);
    struct column *column = table_column(reader->table, form->number - 1);
    if (column->type == COLUMN_REAL && !*column->array_size && strstr(text->str, "nan"))
        g_string_truncate(text, 0);
    table_set(reader->table, column, row, text->str);
    if (form->read_as == TULONGLONG && !*column->array_size && column_number(column, row) >= 0x1p63) {
        column->type = COLUMN_TEXT;
        column->datatype = "";
    }
    return fits_status_check(reader->status, "read its table", err);
}

static bool read_rows(struct reader *reader, const struct form *forms, struct error *err)
{
    struct table *table = reader->table;
    LONGLONG rows = 0, end = 0;
    fits_get_num_rowsll(reader->fits, &rows, &reader->status);
    fits_get_hduaddrll(reader->fits, NULL, NULL, &end, &reader->status);
    if (!table_check_size(rows, table_column_count(table), err))
        return false;
    if (end > reader->size)
        return error_set(err, "the file is truncated: its table needs %lld bytes", end);
    g_autoptr(GString) text = g_string_new(NULL);
    for (int row = 0; row < rows; row++) {
        bool ok = table_add_row(table, err);
        for (int i = 0; ok && i < table_column_count(table); i++)
            ok = read_cell(reader, forms + i, row, text, err);
        if (!ok)
            return error_prefix(err, "row %d", row + 1);
    }
    return true;
}

static void read_frames(const struct reader *reader)
{
    struct table *table = reader->table;
    table->sky_system = read_text(reader, *read_text(reader, "RADESYS") ? "RADESYS" : "RADECSYS");
    table->spectral_frame = read_text(reader, "SPECSYS");
    if (!number_parse(read_text(reader, "EQUINOX"), &table->equinox, NULL))
        table->equinox = 0;
    if (!*table->sky_system && table->equinox > 0)
        table->sky_system = table->equinox < 1984 ? "FK4" : "FK5";
}

/* Leaves no table if this one has no positions. */
static bool read_table(struct reader *reader, struct error *err)
{
    int width = 0;
    fits_get_num_cols(reader->fits, &width, &reader->status);
    reader->table = table_create();
    g_autofree struct form *forms = g_new0(struct form, (gsize)MAX(width, 1));
    for (int i = 0; i < width; i++) {
        forms[i].number = i + 1;
        if (!add_column(reader, forms + i, err))
            return false;
    }
    if (!table_has_position(reader->table)) {
        g_clear_pointer(&reader->table, table_destroy);
        return true;
    }
    read_frames(reader);
    return read_rows(reader, forms, err);
}

static bool find_table(struct reader *reader, struct error *err)
{
    bool has_tables = false;
    for (int type; fits_movrel_hdu(reader->fits, 1, &type, &reader->status) == 0;) {
        if (type == IMAGE_HDU)
            continue;
        has_tables = true;
        reader->is_ascii = type == ASCII_TBL;
        if (!read_table(reader, err))
            return false;
        if (reader->table)
            return true;
    }
    if (reader->status != END_OF_FILE)
        return fits_status_check(reader->status, "read it as FITS", err);
    return has_tables ? meanings_refuse(err) : error_set(err, "it is a FITS file with no table in it");
}

struct table *table_parse_fits(const char *bytes, size_t size, struct error *err)
{
    /* cfitsio reads whole blocks, and may look at one past the end. */
    size_t padded = (size + BLOCK_BYTES - 1) / BLOCK_BYTES * BLOCK_BYTES;
    g_autofree void *blocks = g_malloc0(padded + BLOCK_BYTES);
    memcpy(blocks, bytes, size);
    struct reader reader = {.size = (int64_t)size, .values_left = TABLE_MAX_CELLS};
    fits_open_memfile(&reader.fits, "table", READONLY, &blocks, &padded, 0, NULL, &reader.status);
    if (!fits_status_check(reader.status, "read it as FITS", err))
        return NULL;
    if (!find_table(&reader, err))
        g_clear_pointer(&reader.table, table_destroy);
    fits_close_file(reader.fits, &(int){0});
    return reader.table;
}

/* FITS tables, binary and ASCII. cfitsio crashes on damaged ones, and their cells are stored as a VOTable's are. */
#include "base/scratch.h"
#include "base/text.h"
#include "catalogue/binary.h"
#include "catalogue/formats.h"
#include "catalogue/meaning.h"
#include "cube/fits/file.h"

#include <errno.h>
#include <math.h>
#include <sys/mman.h>

struct form {
    const struct datatype *datatype;
    int64_t start, size; /* within a row */
    int64_t count;       /* of values; not where they are on the heap */
    bool is_on_heap;
    double scale, zero;
    const char *null;
};

struct reader {
    const struct header *header;
    const guint8 *data;
    int64_t data_bytes, row_bytes, heap_start;
    int64_t bytes_left; /* of text, since cells on the heap may all share one stretch of it */
    bool is_ascii;
    struct table *table;
};

static bool read_binary_form(const char *text, struct form *form)
{
    char *letter;
    guint64 repeat = g_ascii_strtoull(text, &letter, 10);
    if (repeat > TABLE_MAX_MB << 20)
        return false;
    form->count = letter > text ? (int64_t)repeat : 1;
    form->is_on_heap = *letter == 'P' || *letter == 'Q';
    form->datatype = datatype_lettered(letter[form->is_on_heap]);
    if (form->datatype)
        form->size =
            form->is_on_heap ? form->count * (*letter == 'P' ? 8 : 16) : binary_size(form->datatype, form->count);
    return form->datatype && (!form->is_on_heap || form->count <= 1);
}

static bool read_ascii_form(const char *text, double first_byte, struct form *form)
{
    if (!*text || !strchr("AIFED", *text) || !(first_byte >= 1 && first_byte <= TABLE_MAX_MB << 20))
        return false;
    form->datatype = datatype_named(*text == 'A' ? "char" : *text == 'I' ? "long" : "double");
    form->start = (int64_t)first_byte - 1;
    form->size = (int64_t)MIN(g_ascii_strtoull(text + 1, NULL, 10), TABLE_MAX_MB << 20);
    form->count = 1;
    return true;
}

static bool is_scaled(const struct form *form)
{
    return (form->scale != 1 || form->zero != 0) && form->datatype->storage >= STORED_UNSIGNED;
}

/* An offset alone is how unsigned integers are stored. */
static bool stays_whole(const struct form *form)
{
    return form->datatype->type == COLUMN_INTEGER && form->scale == 1 && form->zero == floor(form->zero) &&
           fabs(form->zero) <= 0x1p63;
}

static bool add_column(struct reader *reader, int index, struct form *form, struct error *err)
{
    const struct header *header = reader->header;
    const char *text = header_axis_text(header, "TFORM", index);
    form->scale = header_axis_number(header, "TSCAL", index, 1);
    form->zero = header_axis_number(header, "TZERO", index, 0);
    form->null = header_axis_text(header, "TNULL", index);
    bool is_known = reader->is_ascii ? read_ascii_form(text, header_axis_number(header, "TBCOL", index, 0), form)
                                     : read_binary_form(text, form);
    if (!is_known || form->start + form->size > reader->row_bytes)
        return error_set(err, "the header is damaged: TFORM%d is '%.40s', which does not fit a row", index + 1, text);
    const struct datatype *datatype = form->datatype;
    if (is_scaled(form) && datatype->parts == 1)
        datatype = datatype_named(stays_whole(form) ? "long" : "double");
    struct number_text count = whole_format(form->count);
    bool is_string = datatype->storage == STORED_CHARACTER;
    struct column like = {.name = header_axis_text(header, "TTYPE", index),
                          .unit = header_axis_text(header, "TUNIT", index),
                          .ucd = header_axis_text(header, "TUCD", index),
                          .description = header_axis_text(header, "TCOMM", index),
                          .datatype = is_string ? "" : datatype->name,
                          .type = datatype->type};
    if (!is_string && (form->is_on_heap || form->count > 1))
        like.array_size = form->is_on_heap ? "*" : count.text;
    return table_add_column(reader->table, &like, err) != NULL;
}

/* Returns whether a column of 64-bit integers can hold the values. */
static bool scale_values(const struct form *form, GString *text)
{
    g_auto(GStrv) values = g_strsplit(text->str, " ", -1);
    bool fits = true;
    g_string_truncate(text, 0);
    for (char **value = values; *value; value++) {
        g_string_append(text, value > values ? " " : "");
        if (!stays_whole(form)) {
            g_string_append(text, number_format(g_ascii_strtod(*value, NULL) * form->scale + form->zero).text);
            continue;
        }
        long double sum = (long double)g_ascii_strtoll(*value, NULL, 10) + form->zero;
        g_string_append_printf(text, "%.0Lf", sum);
        fits &= sum >= INT64_MIN && sum <= INT64_MAX;
    }
    return fits;
}

static bool format_binary(struct reader *reader, const struct form *form, const guint8 *cell, GString *text,
                          struct error *err)
{
    uint64_t count = (uint64_t)form->count;
    if (form->is_on_heap && count) {
        int half = (int)form->size / 2;
        uint64_t offset = binary_unsigned(cell + half, half),
                 heap = (uint64_t)(reader->data_bytes - reader->heap_start);
        count = binary_unsigned(cell, half);
        if (offset > heap || count > 8 * heap || (uint64_t)binary_size(form->datatype, (int64_t)count) > heap - offset)
            return error_set(err, "the file is damaged: a cell lies beyond its end");
        cell = reader->data + reader->heap_start + offset;
    }
    binary_format(text, form->datatype, cell, (int64_t)count);
    return true;
}

static bool read_cell(struct reader *reader, int index, const struct form *form, GString *text, struct error *err)
{
    struct column *column = table_column(reader->table, index);
    const guint8 *cell = reader->data + (reader->table->row_count - 1) * reader->row_bytes + form->start;
    if (reader->is_ascii)
        binary_format(text, datatype_named("char"), cell, form->size);
    else if (!format_binary(reader, form, cell, text, err))
        return false;
    if ((reader->bytes_left -= (int64_t)text->len) < 0)
        return error_set(err, "too many values for a catalogue; drop its columns of arrays");
    if (reader->is_ascii && column->type == COLUMN_REAL)
        g_strdelimit(text->str, "Dd", 'E');
    if (!*g_strstrip(text->str) || strcmp(text->str, form->null) == 0)
        return true;
    if (is_scaled(form) && !scale_values(form, text)) {
        column->type = COLUMN_TEXT;
        column->datatype = column->array_size = "";
    }
    return tabledata_set(reader->table, index, text->str, "", err);
}

static bool read_rows(struct reader *reader, const struct form *forms, int64_t rows, struct error *err)
{
    struct table *table = reader->table;
    if (!table_check_size(rows, table_column_count(table), err))
        return false;
    g_autoptr(GString) text = g_string_new(NULL);
    for (int row = 0; row < rows; row++) {
        bool ok = table_add_row(table, err);
        for (int i = 0; ok && i < table_column_count(table); i++)
            ok = read_cell(reader, i, forms + i, text, err);
        if (!ok)
            return error_prefix(err, "row %d", row + 1);
    }
    return true;
}

static void read_frames(const struct header *header, struct table *table)
{
    table->sky_system =
        table_keep(table, header_text(header, *header_text(header, "RADESYS") ? "RADESYS" : "RADECSYS"));
    table->spectral_frame = table_keep(table, header_text(header, "SPECSYS"));
    table->equinox = header_number(header, "EQUINOX", 0);
    if (!*table->sky_system && table->equinox > 0)
        table->sky_system = table->equinox < 1984 ? "FK4" : "FK5";
}

/* Leaves no table if this one has no positions. */
static bool read_table(struct reader *reader, const struct fits_hdu *hdu, struct error *err)
{
    double width = header_number(hdu->header, "TFIELDS", -1), rows = (double)hdu->length[1];
    double heap_start = header_number(hdu->header, "THEAP", (double)hdu->length[0] * rows);
    if (hdu->axis_count != 2 || hdu->bitpix != 8 || width < 0 || width > TABLE_MAX_COLUMNS || heap_start < 0 ||
        heap_start > (double)hdu->data_bytes)
        return error_set(err, "the header of its table, HDU %d, is damaged", hdu->index);
    reader->heap_start = (int64_t)heap_start;
    reader->table = table_create();
    g_autoptr(GArray) room = g_array_set_size(g_array_new(false, true, sizeof(struct form)), (guint)width + 1);
    struct form *forms = &g_array_index(room, struct form, 0);
    for (int i = 0; i < (int)width; i++) {
        if (!add_column(reader, i, forms + i, err))
            return false;
        forms[i + 1].start = forms[i].start + forms[i].size;
    }
    if (!table_has_position(reader->table)) {
        g_clear_pointer(&reader->table, table_destroy);
        return true;
    }
    read_frames(hdu->header, reader->table);
    return read_rows(reader, forms, hdu->length[1], err);
}

static struct table *find_table(struct fits_file *file, const char *bytes, struct fits_hdu *hdu, struct error *err)
{
    bool has_tables = false;
    while (fits_hdu_next(file, hdu, err)) {
        if (!hdu->header) {
            has_tables ? meanings_refuse(err) : error_set(err, "it is a FITS file with no table in it");
            return NULL;
        }
        const char *kind = header_text(hdu->header, "XTENSION");
        if (hdu->is_image || !g_str_has_suffix(kind, "TABLE"))
            continue;
        has_tables = true;
        struct reader reader = {.header = hdu->header,
                                .data = (const guint8 *)bytes + hdu->data_start,
                                .data_bytes = hdu->data_bytes,
                                .row_bytes = hdu->length[0],
                                .bytes_left = MIN(16 * file->size, (int64_t)4 * TABLE_MAX_MB << 20),
                                .is_ascii = g_str_equal(kind, "TABLE")};
        if (!fits_hdu_check_complete(file, hdu, err) || !read_table(&reader, hdu, err)) {
            table_destroy(reader.table);
            return NULL;
        }
        if (reader.table)
            return reader.table;
    }
    return NULL;
}

struct table *table_parse_fits(const char *bytes, size_t size, struct error *err)
{
    struct fits_file file = {.descriptor = memfd_create("table", MFD_CLOEXEC), .size = (int64_t)size};
    struct fits_hdu hdu = {0};
    bool is_there = file.descriptor >= 0 ? scratch_write(file.descriptor, 0, bytes, size, err)
                                         : error_set(err, "cannot read it: %s", g_strerror(errno));
    struct table *table = is_there ? find_table(&file, bytes, &hdu, err) : NULL;
    fits_hdu_clear(&hdu);
    fits_file_close(&file);
    return table;
}

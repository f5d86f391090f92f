/* Columns of the tables that a header refers to. */
#include "cube/fits/guard.h"

enum { MAX_COLUMN_VALUES = 1 << 24 };

struct column {
    char unit[FLEN_VALUE];
    double values[];
};

static GBytes *read_column(fitsfile *fits, const void *request, struct error *err)
{
    g_autofree char *name = g_strdup(request);
    int status = 0, number = 0, type, no_unit = 0;
    LONGLONG rows = 0, repeat = 0, width;
    if (fits_get_colnum(fits, CASEINSEN, name, &number, &status) == 0)
        fits_get_coltypell(fits, number, &type, &repeat, &width, &status);
    fits_get_num_rowsll(fits, &rows, &status);
    double count = (double)rows * (double)repeat;
    if (status != 0 || count < 1 || count > MAX_COLUMN_VALUES) {
        error_set(err, "its table has no usable column '%s'", name);
        return NULL;
    }
    size_t bytes = sizeof(struct column) + (size_t)count * sizeof(double);
    g_autofree struct column *column = g_malloc0(bytes);
    if (fits_read_key(fits, TSTRING, header_key("TUNIT%d", number).text, column->unit, NULL, &no_unit) != 0)
        column->unit[0] = 0;
    fits_read_col(fits, TDOUBLE, number, 1, 1, (LONGLONG)count, NULL, column->values, NULL, &status);
    return fits_status_check(status, "read its table", err) ? g_bytes_new_take(g_steal_pointer(&column), bytes) : NULL;
}

static int find_table(struct fits_file *file, const char *table, struct error *err)
{
    struct fits_hdu hdu = {0};
    bool ok;
    do
        ok = fits_hdu_next(file, &hdu, err) && (hdu.header || error_set(err, "the file has no table '%s'", table));
    while (ok && (hdu.is_image || g_ascii_strcasecmp(header_text(hdu.header, "EXTNAME"), table) != 0));
    ok = ok && fits_hdu_check_complete(file, &hdu, err);
    fits_hdu_clear(&hdu);
    return ok ? hdu.index : -1;
}

GArray *fits_table_column(struct fits_file *file, const char *table, const char *column, char unit[FLEN_VALUE],
                          struct error *err)
{
    int index = find_table(file, table, err);
    g_autoptr(GBytes) result =
        index < 0 ? NULL : fits_guard_run_once(file, index, read_column, column, strlen(column) + 1, err);
    if (!result)
        return NULL;
    size_t bytes;
    const struct column *read = g_bytes_get_data(result, &bytes);
    g_snprintf(unit, FLEN_VALUE, "%.*s", FLEN_VALUE - 1, read->unit);
    return g_array_append_vals(g_array_new(false, false, sizeof(double)), read->values,
                               (guint)((bytes - sizeof *read) / sizeof(double)));
}

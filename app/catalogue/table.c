#include "catalogue/table.h"

#include "base/text.h"

#include <math.h>

static void destroy_column(void *pointer)
{
    struct column *column = pointer;
    g_ptr_array_unref(column->cells);
    g_free(column);
}

struct table *table_create(void)
{
    struct table *table = g_new(struct table, 1);
    *table = (struct table){.columns = g_ptr_array_new_with_free_func(destroy_column),
                            .sky_system = "",
                            .spectral_frame = "",
                            .notes = g_ptr_array_new_with_free_func(g_free),
                            .strings = g_string_chunk_new(1 << 16)};
    return table;
}

void table_destroy(struct table *table)
{
    if (!table)
        return;
    g_ptr_array_unref(table->columns);
    g_ptr_array_unref(table->notes);
    g_string_chunk_free(table->strings);
    g_free(table);
}

double column_number(const struct column *column, int row)
{
    const char *text = column_text(column, row);
    char *end;
    double number = g_ascii_strtod(text, &end);
    return end > text && !*end ? number : NAN;
}

json_t *column_json(const struct column *column, int row)
{
    const char *text = column_text(column, row);
    gint64 whole;
    if (column->type == COLUMN_TEXT || *column->array_size)
        return json_string(text);
    if (column->type == COLUMN_BOOLEAN)
        return *text ? json_boolean(*text == 'T') : json_null();
    if (column->type == COLUMN_INTEGER && whole_parse(text, &whole))
        return json_integer(whole);
    return number_json(column_number(column, row));
}

static int find_by(const struct table *table, const char *name, int (*compare)(const char *, const char *))
{
    for (int i = 0; i < table_column_count(table); i++)
        if (compare(table_column(table, i)->name, name) == 0)
            return i;
    return -1;
}

int table_find(const struct table *table, const char *name)
{
    int exact = find_by(table, name, strcmp);
    return exact >= 0 ? exact : find_by(table, name, g_ascii_strcasecmp);
}

void table_note(struct table *table, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(table->notes, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

const char *table_keep(struct table *table, const char *text)
{
    if (!text || !*text)
        return "";
    g_autofree char *mended = g_utf8_validate(text, -1, NULL) ? NULL : g_utf8_make_valid(text, -1);
    return g_string_chunk_insert(table->strings, mended ? mended : text);
}

bool table_check_size(int64_t rows, int64_t columns, struct error *err)
{
    if (rows > TABLE_MAX_ROWS)
        return error_set(err, "too many rows (the limit is %d)", TABLE_MAX_ROWS);
    if (columns > TABLE_MAX_COLUMNS)
        return error_set(err, "too many columns (the limit is %d)", TABLE_MAX_COLUMNS);
    return rows * columns <= TABLE_MAX_CELLS ||
           error_set(err, "too many cells (the limit is %d); drop some columns", TABLE_MAX_CELLS);
}

static const char *unique_name(struct table *table, const char *wanted)
{
    const char *name = table_keep(table, wanted);
    if (*name && find_by(table, name, strcmp) < 0)
        return name;
    /* Past the second of a name, its place is as good a number as any, and is found at once. */
    int place = table_column_count(table) + 1;
    for (int number = *name ? 2 : place;; number = MAX(number + 1, place)) {
        g_autofree char *numbered = g_strdup_printf(*name ? "%s_%d" : "%scol%d", name, number);
        if (find_by(table, numbered, strcmp) < 0)
            return table_keep(table, numbered);
    }
}

static struct column *append_column(struct table *table, const struct column *like)
{
    struct column *column = g_new(struct column, 1);
    *column = (struct column){.name = unique_name(table, like->name),
                              .heading = table_keep(table, like->heading),
                              .datatype = table_keep(table, like->datatype),
                              .unit = table_keep(table, like->unit),
                              .ucd = table_keep(table, like->ucd),
                              .description = table_keep(table, like->description),
                              .array_size = table_keep(table, like->array_size),
                              .type = like->type,
                              .cells = g_ptr_array_sized_new((guint)table->row_count)};
    for (int row = 0; row < table->row_count; row++)
        g_ptr_array_add(column->cells, "");
    g_ptr_array_add(table->columns, column);
    return column;
}

struct column *table_add_column(struct table *table, const struct column *like, struct error *err)
{
    return table_check_size(table->row_count, table_column_count(table) + 1, err) ? append_column(table, like) : NULL;
}

bool table_add_row(struct table *table, struct error *err)
{
    if (!table_check_size(table->row_count + 1, table_column_count(table), err))
        return false;
    for (int i = 0; i < table_column_count(table); i++)
        g_ptr_array_add(table_column(table, i)->cells, "");
    table->row_count++;
    return true;
}

void table_set(struct table *table, struct column *column, int row, const char *text)
{
    column->cells->pdata[row] = (char *)table_keep(table, text);
}

struct table *table_copy(const struct table *table)
{
    struct table *copy = table_create();
    copy->row_count = table->row_count;
    copy->sky_system = table_keep(copy, table->sky_system);
    for (guint i = 0; i < table->notes->len; i++)
        table_note(copy, "%s", (char *)table->notes->pdata[i]);
    copy->equinox = table->equinox;
    copy->spectral_frame = table_keep(copy, table->spectral_frame);
    for (int i = 0; i < table_column_count(table); i++) {
        struct column *column = append_column(copy, table_column(table, i));
        for (int row = 0; row < table->row_count; row++)
            table_set(copy, column, row, column_text(table_column(table, i), row));
    }
    return copy;
}

#include "catalogue/catalogue.h"

#include "base/text.h"
#include "catalogue/position.h"

#include <math.h>

static void clear(void *pointer)
{
    struct catalogue *catalogue = pointer;
    table_destroy(catalogue->table);
    g_free(catalogue->rows);
    g_hash_table_unref(catalogue->by_id);
}

struct catalogue *catalogue_ref(struct catalogue *catalogue)
{
    return g_atomic_rc_box_acquire(catalogue);
}

void catalogue_unref(struct catalogue *catalogue)
{
    if (catalogue)
        g_atomic_rc_box_release_full(catalogue, clear);
}

int catalogue_find(const struct catalogue *catalogue, int64_t id)
{
    const struct catalogue_row *row = g_hash_table_lookup(catalogue->by_id, &id);
    return row ? (int)(row - catalogue->rows) : -1;
}

/* 7.0 will do, but not what a spreadsheet has rounded to 1.23457E+17. */
static bool read_id(const struct column *column, int row, int64_t *id)
{
    if (whole_parse(column_text(column, row), id))
        return true;
    double number = column_number(column, row);
    if (!(fabs(number) < 1e11 && number == floor(number)))
        return false;
    *id = (int64_t)number;
    return true;
}

static bool holds_names(const struct column *column)
{
    for (int row = 0; row < (int)column->cells->len; row++)
        if (!isnan(column_number(column, row)))
            return false;
    return column->cells->len > 0;
}

static void choose_columns(struct catalogue *catalogue, const struct meanings *meanings)
{
    int id = meanings->index[MEANS_ID], name = meanings->index[MEANS_NAME];
    catalogue->has_ids = id >= 0 && !holds_names(table_column(catalogue->table, id));
    catalogue->id_column = catalogue->has_ids ? id : -1;
    catalogue->name_column = name < 0 && !catalogue->has_ids ? id : name;
    if (!catalogue->has_ids)
        table_note(catalogue->table, "No column gives a whole number as id, so sources are numbered from 1.");
}

/* Names a row that has its id. */
static void enter(struct catalogue *catalogue, int index)
{
    struct table *table = catalogue->table;
    struct catalogue_row *row = catalogue->rows + index;
    g_hash_table_insert(catalogue->by_id, &row->id, row);
    row->name = catalogue->name_column < 0 ? "" : column_text(table_column(table, catalogue->name_column), index);
    if (!*row->name)
        row->name = table_keep(table, whole_format(row->id).text);
}

static bool identify(struct catalogue *catalogue, int index, struct error *err)
{
    struct table *table = catalogue->table;
    struct catalogue_row *row = catalogue->rows + index;
    const struct column *ids = catalogue->has_ids ? table_column(table, catalogue->id_column) : NULL;
    row->id = index + 1;
    if (ids && !read_id(ids, index, &row->id))
        return error_set(err, "row %d: %.40s is '%.40s', but must be a whole number of up to 63 bits, written in full",
                         index + 1, ids->name, column_text(ids, index));
    int twin = catalogue_find(catalogue, row->id);
    if (twin >= 0)
        return error_set(err,
                         "rows %d and %d have the same id, %" G_GINT64_FORMAT "; rename the column to number them anew",
                         twin + 1, index + 1, row->id);
    enter(catalogue, index);
    return true;
}

/* GLib's own hash of 64 bits gives ids that differ only in their high half one bucket. */
guint catalogue_hash_id(const void *id)
{
    return (guint)(*(const uint64_t *)id * UINT64_C(0x9e3779b97f4a7c15) >> 32);
}

static struct catalogue *create(struct table *table, int room)
{
    struct catalogue *catalogue = g_atomic_rc_box_new(struct catalogue);
    *catalogue = (struct catalogue){.table = table,
                                    .rows = g_new0(struct catalogue_row, (gsize)(table->row_count + room) + 1),
                                    .count = table->row_count,
                                    .notes = table->notes,
                                    .by_id = g_hash_table_new(catalogue_hash_id, g_int64_equal)};
    return catalogue;
}

struct catalogue *catalogue_place(struct table *table, const struct cube *cube, struct error *err)
{
    struct catalogue *catalogue = create(table, 0);
    struct positioning self = {catalogue, table, cube, .meanings = meanings_of_table(table)};
    choose_columns(catalogue, &self.meanings);
    bool ok = meanings_have_position(&self.meanings) || meanings_refuse(err);
    for (int row = 0; ok && row < catalogue->count; row++)
        ok = identify(catalogue, row, err);
    if (!ok || !position_rows(&self, err))
        g_clear_pointer(&catalogue, catalogue_unref);
    return catalogue;
}

struct catalogue *catalogue_extend(const struct catalogue *catalogue, const struct catalogue_row *rows, int count,
                                   struct error *err)
{
    if (!table_check_size(catalogue->count + (int64_t)count, table_column_count(catalogue->table), err))
        return NULL;
    struct catalogue *longer = create(table_copy(catalogue->table), count);
    struct table *table = longer->table;
    longer->outside_count = catalogue->outside_count;
    longer->has_ids = catalogue->has_ids;
    longer->id_column = catalogue->id_column;
    longer->name_column = catalogue->name_column;
    memcpy(longer->rows, catalogue->rows, (size_t)catalogue->count * sizeof *rows);
    for (int i = 0; i < count && table_add_row(table, err); i++) {
        longer->rows[longer->count++] = rows[i];
        if (longer->has_ids) {
            struct column *ids = table_column(table, longer->id_column);
            ids->datatype = ""; /* which may be too narrow now */
            table_set(table, ids, table->row_count - 1, whole_format(rows[i].id).text);
        }
    }
    for (int row = 0; row < longer->count; row++)
        enter(longer, row);
    return longer;
}

char **catalogue_flags(const struct catalogue *catalogue, int row)
{
    static const char *const bits[] = {"at the sky edge", "at the spectral edge", "beside blanks",
                                       "beside another source"};
    const struct table *table = catalogue->table;
    /* Other programs' flags mean other things. */
    int index = table_find(table, "n_pix") >= 0 ? table_find(table, "flag") : -1;
    int64_t flag = 0;
    GPtrArray *words = g_ptr_array_new();
    if (index >= 0 && read_id(table_column(table, index), row, &flag) && flag > 0) {
        for (size_t bit = 0; bit < G_N_ELEMENTS(bits); bit++)
            if (flag >> bit & 1)
                g_ptr_array_add(words, g_strdup(bits[bit]));
        if (flag >> G_N_ELEMENTS(bits))
            g_ptr_array_add(words, g_strdup_printf("flag %" G_GINT64_FORMAT, flag));
    }
    g_ptr_array_add(words, NULL);
    return (char **)g_ptr_array_free(words, false);
}

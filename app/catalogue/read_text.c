/* CSV, and columns with spaces between them. */
#include "base/csv.h"
#include "base/text.h"
#include "base/text_file.h"
#include "catalogue/formats.h"
#include "catalogue/meaning.h"
#include "cube/world/unit.h"

struct reader {
    struct csv csv;
    struct meanings meanings;
    GPtrArray *cells;
    struct table *table;
    int64_t points, commas; /* the cells that can only have that decimal mark */
};

static bool is_header(void *context, const GPtrArray *cells)
{
    struct reader *reader = context;
    reader->meanings = meanings_of_headings(cells);
    return meanings_have_position(&reader->meanings);
}

/* Where the unit's bracket opens in "vel (km/s)" or "flux[Jy]". NULL for a heading such as "log(mass)". */
static const char *find_unit(const char *heading)
{
    const char *open = strpbrk(heading, "(["), *last = heading + strlen(heading) - 1;
    if (!open || open == heading || *last != (*open == '(' ? ')' : ']'))
        return NULL;
    g_autofree char *unit = g_strndup(open + 1, (gsize)(last - open - 1));
    return *open == '[' || open[-1] == ' ' || unit_parse(unit).dimension > UNIT_NONE ? open : NULL;
}

static bool add_column(struct table *table, const char *heading, struct error *err)
{
    const char *open = *heading ? find_unit(heading) : NULL;
    if (!open)
        return table_add_column(table, &(struct column){.name = heading}, err) != NULL;
    g_autofree char *name = g_strndup(heading, (gsize)(open - heading)), *unit = g_strndup(open + 1, strlen(open) - 2);
    struct column like = {.name = g_strstrip(name), .heading = heading, .unit = g_strstrip(unit)};
    return table_add_column(table, &like, err) != NULL;
}

static void set_unit(struct table *table, int index, char *unit)
{
    size_t length = strlen(g_strstrip(unit));
    if (length >= 2 && strchr("([", unit[0]) && strchr(")]", unit[length - 1])) {
        unit[length - 1] = 0;
        unit++;
    }
    if (index < table_column_count(table) && unit[strspn(unit, "-=")])
        table_column(table, index)->unit = table_keep(table, unit);
}

/* Under SoFiA's names, each unit ends where its name does, and some are blank. Gives no cells for a line of prose. */
static void split_aligned(const char *names, const char *units, GPtrArray *cells)
{
    size_t length = strcspn(units, "\n");
    g_ptr_array_set_size(cells, 0);
    for (size_t start = 1, end = 1; start < length && start + strspn(units + start, " ") < length; start = end) {
        end += strspn(names + end, " \t");
        end += strcspn(names + end, " \t\n");
        if (end == start || (end < length && units[end] != ' ')) {
            g_ptr_array_set_size(cells, 0);
            return;
        }
        g_ptr_array_add(cells, g_strndup(units + start, MIN(end, length) - start));
    }
}

static void read_commented_units(struct reader *reader)
{
    const char *names = reader->csv.headings, *units = reader->csv.at;
    if (!names || reader->csv.separator != ' ' || *units != '#')
        return;
    g_autofree char *line = g_strndup(units + 1, strcspn(units + 1, "\n"));
    csv_next(&(struct csv){.at = line, .separator = ' '}, reader->cells);
    if ((int)reader->cells->len != table_column_count(reader->table))
        split_aligned(names, units, reader->cells);
    for (guint i = 0; i < reader->cells->len; i++)
        set_unit(reader->table, (int)i, reader->cells->pdata[i]);
}

static bool is_null(const char *cell)
{
    static const char *const words[] = {"nan", "-nan", "na", "n/a", "#n/a", "null", "-", "--"};
    for (size_t i = 0; i < G_N_ELEMENTS(words) && !g_ascii_isdigit(*cell); i++)
        if (g_ascii_strcasecmp(cell, words[i]) == 0)
            return true;
    return !*cell;
}

static bool is_rule(const GPtrArray *cells)
{
    for (guint i = 0; i < cells->len; i++)
        if (((char *)cells->pdata[i])[strspn(cells->pdata[i], "-=")])
            return false;
    return true;
}

/* A row of units has words and no digit where the positions should be. */
static bool is_subheading(const struct reader *reader)
{
    bool has_words = false;
    for (enum meaning meaning = MEANS_X; meaning < MEANING_COUNT; meaning++) {
        int index = reader->meanings.index[meaning];
        const char *cell = index >= 0 && index < (int)reader->cells->len ? reader->cells->pdata[index] : "";
        if (strpbrk(cell, "0123456789") && unit_parse(cell).dimension == UNIT_UNKNOWN)
            return false;
        has_words |= !is_null(cell);
    }
    return (has_words || is_rule(reader->cells)) && !reader->csv.is_unclosed;
}

/* Older versions of SoFiA do not quote the space in a name. */
static void join_name(struct reader *reader, guint extra)
{
    GPtrArray *cells = reader->cells;
    guint first = (guint)reader->meanings.index[MEANS_NAME];
    GString *name = g_string_new(cells->pdata[first]);
    for (guint i = 1; i <= extra; i++)
        g_string_append_printf(name, " %s", (char *)cells->pdata[first + i]);
    g_ptr_array_remove_range(cells, first, extra + 1);
    g_ptr_array_insert(cells, (int)first, g_string_free(name, false));
}

static bool add_row(struct reader *reader, struct error *err)
{
    struct table *table = reader->table;
    GPtrArray *cells = reader->cells;
    guint width = table->columns->len;
    bool is_spaced = reader->csv.separator == ' ';
    if (is_spaced && cells->len > width && reader->meanings.index[MEANS_NAME] >= 0)
        join_name(reader, cells->len - width);
    if (!csv_check_row(&reader->csv, cells, width, err))
        return false;
    /* Without separators, there is no telling which one is missing. */
    if (cells->len < width && (is_spaced || cells->len == 1))
        return error_set(err, "only %u of the %u columns are there; complete the row or delete it", cells->len, width);
    if (!table_add_row(table, err))
        return false;
    for (guint i = 0; i < MIN(width, cells->len); i++) {
        const char *cell = csv_unguard(cells->pdata[i]);
        char mark = csv_decimal_mark(cell);
        reader->points += mark == '.';
        reader->commas += mark == ',';
        table_set(table, table_column(table, (int)i), table->row_count - 1, cell);
    }
    return true;
}

static bool read_rows(struct reader *reader, struct error *err)
{
    int comments = reader->csv.comments;
    while (csv_next(&reader->csv, reader->cells)) {
        comments = reader->table->row_count == 0 && reader->csv.headings ? reader->csv.comments : comments;
        if (reader->table->row_count > 0 || !is_subheading(reader)) {
            if (!add_row(reader, err))
                return false;
            continue;
        }
        for (guint i = 0; i < reader->cells->len; i++)
            set_unit(reader->table, (int)i, reader->cells->pdata[i]);
    }
    if (reader->csv.comments > comments && reader->table->row_count > 0)
        table_note(reader->table, "Lines that start with # are passed over: %d among the rows.",
                   reader->csv.comments - comments);
    return true;
}

static bool is_infinite(const char *cell)
{
    return g_ascii_strcasecmp(cell + (*cell == '-' || *cell == '+'), "inf") == 0;
}

/* A code such as 007, or a whole number too long for 64 bits, would not survive as a number. */
static enum column_type type_of_number(const char *plain)
{
    const char *digits = plain + (*plain == '-');
    if (strpbrk(digits, ".e"))
        return COLUMN_REAL;
    bool fits = strlen(digits) < 19 || whole_parse(plain, NULL);
    return fits && (digits[0] != '0' || !digits[1]) ? COLUMN_INTEGER : COLUMN_TEXT;
}

static enum column_type type_of_cell(const struct csv *csv, const char *cell, GString *plain)
{
    return csv_number(csv, cell, plain) ? type_of_number(plain->str) : is_infinite(cell) ? COLUMN_REAL : COLUMN_TEXT;
}

static enum column_type find_type(const struct reader *reader, const struct column *column, GString *plain)
{
    enum column_type type = COLUMN_TEXT;
    int numbers = 0, words = 0, first_word = 0;
    for (int row = 0; row < reader->table->row_count; row++) {
        if (is_null(column_text(column, row)))
            continue;
        enum column_type own = type_of_cell(&reader->csv, column_text(column, row), plain);
        type = MAX(type, own);
        numbers += own != COLUMN_TEXT;
        if (own == COLUMN_TEXT && words++ == 0)
            first_word = row;
    }
    if (words && numbers >= words)
        table_note(reader->table, "%.40s is kept as text, since row %d has '%.40s'.", column->name, first_word + 1,
                   column_text(column, first_word));
    return words ? COLUMN_TEXT : type;
}

/* A position's good cells are made plain in any case, so that a complaint is about the bad one. */
static void settle_column(const struct reader *reader, int index)
{
    g_autoptr(GString) plain = g_string_new(NULL);
    struct column *column = table_column(reader->table, index);
    column->type = index == reader->meanings.index[MEANS_NAME] ? COLUMN_TEXT : find_type(reader, column, plain);
    bool has_numbers = column->type != COLUMN_TEXT;
    for (enum meaning meaning = MEANS_X; meaning < MEANING_COUNT; meaning++)
        has_numbers |= index == reader->meanings.index[meaning];
    for (int row = 0; has_numbers && row < reader->table->row_count; row++) {
        const char *cell = column_text(column, row);
        if (is_null(cell))
            table_set(reader->table, column, row, "");
        else if (csv_number(&reader->csv, cell, plain) && strcmp(cell, plain->str) != 0)
            table_set(reader->table, column, row, plain->str);
    }
}

/* A spreadsheet pads every row to the widest that it ever had. */
static void drop_padding(struct table *table, const GPtrArray *header)
{
    for (int i = table_column_count(table) - 1; !*(char *)header->pdata[i]; i--) {
        for (int row = 0; row < table->row_count; row++)
            if (*column_text(table_column(table, i), row))
                return;
        g_ptr_array_remove_index(table->columns, (guint)i);
    }
}

static bool read_table(struct reader *reader, const GPtrArray *header, struct error *err)
{
    bool ok = table_check_size(0, header->len, err);
    for (guint i = 0; ok && i < header->len; i++)
        ok = add_column(reader->table, csv_unguard(header->pdata[i]), err);
    if (ok)
        read_commented_units(reader);
    if (!ok || !read_rows(reader, err))
        return error_prefix(err, "line %d", reader->csv.line);
    drop_padding(reader->table, header);
    if (reader->points || reader->commas)
        reader->csv.decimal_mark = reader->commas > reader->points ? ',' : '.';
    for (int i = 0; i < table_column_count(reader->table); i++)
        settle_column(reader, i);
    return true;
}

static bool check_text(const char *text, struct error *err)
{
    const char *end;
    bool is_valid = g_utf8_validate(text, -1, &end);
    int lines = 0;
    for (const char *at = text; (at = memchr(at, '\n', (size_t)(end - at))); at++)
        lines++;
    if (!is_valid)
        return error_set(err, "line %d is not UTF-8; save the file again with that encoding, as \"CSV UTF-8\"",
                         lines + 1);
    /* This refuses at once what would take seconds to find out. Titles and blank lines get some room. */
    return table_check_size(lines - TABLE_MAX_ROWS / 100, 0, err);
}

struct table *table_parse_text(const char *bytes, size_t size, struct error *err)
{
    g_autofree char *text = text_decode(bytes, size, err);
    if (!text || !check_text(text, err))
        return NULL;
    g_autoptr(GPtrArray) header = g_ptr_array_new_with_free_func(g_free),
                         cells = g_ptr_array_new_with_free_func(g_free);
    struct reader reader = {.cells = cells, .table = table_create()};
    if (csv_find_header(&reader.csv, text, is_header, &reader, header) ? read_table(&reader, header, err)
                                                                       : meanings_refuse(err))
        return reader.table;
    table_destroy(reader.table);
    return NULL;
}

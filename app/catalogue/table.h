/* A table as a file holds it: named, typed columns, with every cell kept exactly. */
#pragma once

#include "base/error.h"

#include <glib.h>
#include <jansson.h>
#include <stdint.h>

enum { TABLE_MAX_MB = 128, TABLE_MAX_ROWS = 1000000, TABLE_MAX_COLUMNS = 1000, TABLE_MAX_CELLS = 20000000 };

enum column_type { COLUMN_TEXT, COLUMN_INTEGER, COLUMN_REAL, COLUMN_BOOLEAN };

/* All text is UTF-8, but may hold control characters. What is unknown is empty. */
struct column {
    const char *name;    /* unique in the table, and never empty */
    const char *heading; /* as a CSV file has it, where that is the name and the unit together */
    const char *unit, *ucd, *description;
    const char *datatype;   /* as a VOTable names it, such as "float" */
    const char *array_size; /* "3", "2x2" or "*" where a cell holds several values with spaces between them */
    enum column_type type;
    GPtrArray *cells; /* numbers are plain, with a decimal point; booleans are T or F; a null is empty */
};

struct table {
    GPtrArray *columns;
    int row_count;
    /* What the file says of its coordinates. */
    const char *sky_system; /* "ICRS", "FK5", "FK4" */
    double equinox;
    const char *spectral_frame; /* as SPECSYS */
    GPtrArray *notes;           /* what was assumed in reading it, as sentences */
    GStringChunk *strings;
};

struct table *table_create(void);
void table_destroy(struct table *table); /* Accepts NULL. */

static inline int table_column_count(const struct table *table)
{
    return (int)table->columns->len;
}

static inline struct column *table_column(const struct table *table, int index)
{
    return table->columns->pdata[index];
}

static inline const char *column_text(const struct column *column, int row)
{
    return column->cells->pdata[row];
}

/* Whether each cell is one number. */
static inline bool column_is_numeric(const struct column *column)
{
    return (column->type == COLUMN_INTEGER || column->type == COLUMN_REAL) && !*column->array_size;
}

/* NaN where the cell is null or is not a number. */
double column_number(const struct column *column, int row);
/* A number, boolean, string or null. */
json_t *column_json(const struct column *column, int row);

/* The column of that name, if need be in another case; -1 if there is none. */
int table_find(const struct table *table, const char *name);

void table_note(struct table *table, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* A copy of any bytes as UTF-8, which lasts as long as the table. */
const char *table_keep(struct table *table, const char *text);
/* Copies the strings of `like`, any of which may be NULL. A name that is taken gets a number. Rows already there get
 * nulls. */
struct column *table_add_column(struct table *table, const struct column *like, struct error *err);
/* Adds a row of nulls. */
bool table_add_row(struct table *table, struct error *err);
void table_set(struct table *table, struct column *column, int row, const char *text);
/* Fails if a table of this size would be past the limits. */
bool table_check_size(int64_t rows, int64_t columns, struct error *err);
struct table *table_copy(const struct table *table);

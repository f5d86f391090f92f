/* The readers and writers of tables. A reader takes any bytes; the caller owns its result, which is NULL on failure.
 * Of several tables in a file, it gives the first that has positions. */
#pragma once

#include "catalogue/table.h"

/* Tells the format from the bytes. */
struct table *table_parse(const char *bytes, size_t size, struct error *err);

/* CSV, and columns with spaces between them as SoFiA writes. */
struct table *table_parse_text(const char *bytes, size_t size, struct error *err);
struct table *table_parse_votable(const char *bytes, size_t size, struct error *err);
struct table *table_parse_fits(const char *bytes, size_t size, struct error *err);

/* The caller frees each. */
GString *table_format_csv(const struct table *table);
GString *table_format_votable(const struct table *table, const char *description);

/* Big-endian values, as FITS tables and VOTables both store them. */
#pragma once

#include "catalogue/table.h"

enum storage { STORED_BOOLEAN, STORED_BIT, STORED_CHARACTER, STORED_UNSIGNED, STORED_SIGNED, STORED_REAL };

struct datatype {
    const char *name; /* in a VOTable */
    char letter;      /* in FITS */
    enum column_type type;
    enum storage storage;
    int bytes, parts; /* a complex number has two parts */
};

/* NULL if there is none. */
const struct datatype *datatype_named(const char *name);
const struct datatype *datatype_lettered(char letter);

/* What `count` values take. */
int64_t binary_size(const struct datatype *datatype, int64_t count);
uint64_t binary_unsigned(const guint8 *bytes, int size);
bool binary_bit(const guint8 *bytes, int64_t index);
/* Replaces the text with the values, as TABLEDATA writes them. */
void binary_format(GString *text, const struct datatype *datatype, const guint8 *bytes, int64_t count);

/* Fills a cell of the last row from TABLEDATA's text, which it may change. Text equal to `null` leaves it empty. */
bool tabledata_set(struct table *table, int index, char *text, const char *null, struct error *err);

/* What the parts of the VOTable reader share. */
#pragma once

#include "catalogue/table.h"

enum encoding_kind { STORED_BOOLEAN, STORED_BIT, STORED_CHARACTER, STORED_UNSIGNED, STORED_SIGNED, STORED_REAL };

struct datatype {
    const char *name;
    enum column_type type;
    enum encoding_kind kind;
    int bytes, parts; /* a complex number has two parts */
};

struct votable_field {
    const struct datatype *datatype;
    int64_t count; /* of elements in a cell, or in each slice where it varies */
    bool varies;
    const char *null; /* the value that stands for none; empty if there is no such */
};

/* Takes a cell as TABLEDATA writes it, which it may change. */
bool votable_set_cell(struct table *table, int index, const struct votable_field *field, char *text, struct error *err);

/* Adds the rows of a decoded BINARY stream, or with `has_null_flags` of a BINARY2 one. */
bool votable_read_stream(struct table *table, const struct votable_field *fields, bool has_null_flags,
                         const guint8 *bytes, size_t size, struct error *err);

/* What the parts of the VOTable reader share. */
#pragma once

#include "catalogue/binary.h"

struct votable_field {
    const struct datatype *datatype;
    int64_t count; /* of elements in a cell, or in each slice where it varies */
    bool varies;
    const char *null; /* the value that stands for none; empty if there is no such */
};

/* Adds the rows of a decoded BINARY stream, or with `has_null_flags` of a BINARY2 one. */
bool votable_read_stream(struct table *table, const struct votable_field *fields, bool has_null_flags,
                         const guint8 *bytes, size_t size, struct error *err);

/* A table of sources, placed in a cube (docs/catalogues.md). It never changes, and any thread may share it. */
#pragma once

#include "catalogue/table.h"
#include "cube/cube.h"

struct catalogue_row {
    int64_t id;       /* unique; the row's number from 1 where the table has no ids */
    const char *name; /* UTF-8 that may hold control characters; the id where there is no name */
    double voxel[3];  /* 0-based; NaN where unknown, as z is for a table of sky positions alone */
    bool is_outside;  /* the cube, or has no position */
    /* Inside the cube, and empty for a row outside. Without has_bounds it is the nearest voxel, or all its channels. */
    struct region bounds;
    bool has_bounds;
};

struct catalogue {
    struct table *table; /* every original column, with the rows in the same order */
    struct catalogue_row *rows;
    int count, outside_count;
    bool has_ids;     /* of its own, which may be those of a mask */
    int id_column;    /* -1 where there is none */
    int name_column;  /* likewise */
    GPtrArray *notes; /* how it was placed, and each assumption, as sentences; the table owns them */
    GHashTable *by_id;
};

/* Takes over the table, also on failure. The result has one reference. */
struct catalogue *catalogue_place(struct table *table, const struct cube *cube, struct error *err);
/* From the bytes of a file in any format that is read. Messages start with `name`. */
struct catalogue *catalogue_parse(const char *name, const char *bytes, size_t size, const struct cube *cube,
                                  struct error *err);
/* The same for a file, which may be gzipped. It waits for the disk. */
struct catalogue *catalogue_load(const char *path, const struct cube *cube, struct error *err);

/* A copy with more rows, which lie inside the cube and have new ids. Their other cells are null. */
struct catalogue *catalogue_extend(const struct catalogue *catalogue, const struct catalogue_row *rows, int count,
                                   struct error *err);

struct catalogue *catalogue_ref(struct catalogue *catalogue);
void catalogue_unref(struct catalogue *catalogue); /* Accepts NULL. */

/* The index of the row, or -1. */
int catalogue_find(const struct catalogue *catalogue, int64_t id);

/* For a GHashTable whose keys point to ids. */
guint catalogue_hash_id(const void *id);

/* SoFiA's flags in words, such as "at the sky edge". Never NULL; the caller frees it with g_strfreev. */
char **catalogue_flags(const struct catalogue *catalogue, int row);

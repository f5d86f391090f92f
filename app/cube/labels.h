/* A mask on a cube's grid: which source each voxel belongs to. Ids run from 1 to INT64_MAX, and 0 is no source.
 * Labels never change, so any thread may share them. An edit makes new ones, which share the channels it left alone. */
#pragma once

#include "cube/cube.h"

/* Voxels side by side in one row that have one id. */
struct label_run {
    int x, length;
    int64_t id;
};

struct label_source {
    int64_t id;
    int64_t voxels;
    struct region bounds;
};

struct labels;

struct labels *labels_ref(struct labels *labels);
void labels_unref(struct labels *labels); /* Accepts NULL. */

const int *labels_shape(const struct labels *labels);
size_t labels_bytes(const struct labels *labels);

/* In order of id. They last as long as the labels, as do the results of labels_find and labels_row. */
const struct label_source *labels_sources(const struct labels *labels, size_t *count);
/* NULL if no voxel has the id. */
const struct label_source *labels_find(const struct labels *labels, int64_t id);

bool labels_channel_is_empty(const struct labels *labels, int z);
/* The runs of a row inside the grid, from left to right. */
const struct label_run *labels_row(const struct labels *labels, int y, int z, size_t *count);
/* 0 outside the grid too. */
int64_t labels_at(const struct labels *labels, const int voxel[3]);
/* The ids of a region that lies inside the grid, x fastest. */
void labels_read(const struct labels *labels, const struct region *region, int64_t *ids);

/* Makes labels run by run. Within a channel, runs come row by row and from left to right, and do not overlap.
 * Channels come in any order, and different threads may fill different ones. */
struct labels_builder;
struct labels_builder *labels_begin(const int shape[3]);
void labels_add(struct labels_builder *builder, int y, int z, struct label_run run);
/* Frees the builder. The result starts with one reference. */
struct labels *labels_finish(struct labels_builder *builder);
void labels_abandon(struct labels_builder *builder);

/* Voxels side by side in one row that an edit gives an id, or 0. */
struct label_span {
    int y, z;
    struct label_run run;
};

/* Spans lie inside the grid, in order of z, y and x, and do not overlap. The cost grows with the channels touched. */
struct labels *labels_edit(const struct labels *labels, const struct label_span *spans, size_t count);
/* Appends to a GArray of struct label_span the edit that turns `from` into `to`, which have one shape. */
void labels_compare(const struct labels *from, const struct labels *to, GArray *spans);
/* The bounds of that edit; empty if there is none. */
struct region labels_changed(const struct labels *from, const struct labels *to);

/* Edits, as GArrays of struct label_span in the order that labels_edit needs. The caller owns each result. */
#pragma once

#include "base/vector.h"
#include "cube/labels.h"

#include <jansson.h>

GArray *spans_create(void);
GArray *spans_between(const struct labels *from, const struct labels *to);
struct labels *spans_apply(const struct labels *labels, const GArray *spans);
int64_t spans_count_voxels(const GArray *spans);
/* Puts spans of one id into order, and joins those that touch. */
void spans_tidy(GArray *spans);

/* Gives every voxel of the listed sources the id `into`, which may be 0. */
GArray *spans_of_sources(const struct labels *labels, const int64_t *ids, size_t count, int64_t into);

struct brush {
    double radius; /* in voxels; 0 is one voxel */
    bool is_flat;  /* it keeps to one channel */
    int64_t id;    /* 0 erases */
};

/* Appends, untidied, the voxels of the grid that are within the radius of a voxel on the line between two points. */
void spans_add_stroke(GArray *spans, const struct brush *brush, vec3 from, vec3 to, const int shape[3]);

/* One flat array, with x, y, z, length and id for each span. */
json_t *spans_json(const GArray *spans);
/* NULL unless they suit a grid of this shape. */
GArray *spans_from_json(const json_t *numbers, const int shape[3], struct error *err);

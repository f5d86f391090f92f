/* A field: part or all of a cube as half floats, ready for the GPU. It is made in one streaming pass. */
#pragma once

#include "base/job.h"
#include "cube/cube.h"
#include "cube/distribution.h"

enum binning { BINNING_MAX, BINNING_MEAN, BINNING_MIN };

/* A mosaic or a primary beam's cut-off leaves the same pixels blank in every channel. */
enum blanks { BLANKS_NONE, BLANKS_ON_SKY, BLANKS_ANYWHERE };

struct field {
    struct region region; /* of the cube */
    int bin[3];           /* cube voxels for each texel; more than 1 in an overview */
    int shape[3];
    struct encoding encoding;
    enum blanks blanks;
    uint16_t *halves; /* x fastest; blanks are HALF_BLANK */
};

/* Zero means the default. */
struct field_desc {
    const struct cube *cube;
    struct region region;     /* the whole cube by default */
    int bin[3];               /* 1 by default */
    enum binning binning;     /* blanks are left out of a bin */
    struct encoding encoding; /* by default, fitted to the values */
    struct progress *progress;
};

/* Reads the region into *field and measures its voxels, at full resolution, into *distribution.
 * Either may be NULL, and is then not made. The caller owns both. */
bool field_load(const struct field_desc *desc, struct field **field, struct distribution **distribution,
                struct error *err);

/* Bins that bring a cube down to at most this many texels, coarsening its longest side first. */
void field_choose_bins(const int shape[3], size_t texels, int bin[3]);

static inline size_t field_texels(const struct field *field)
{
    return (size_t)field->shape[0] * (size_t)field->shape[1] * (size_t)field->shape[2];
}

/* Fields are shared, and never change once loaded. */
struct field *field_ref(struct field *field);
void field_unref(struct field *field); /* Accepts NULL. */

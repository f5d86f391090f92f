/* The steps of reading a spectrum. Each notes its repairs on the cube. */
#pragma once

#include "cube/fits/header.h"
#include "cube/world/spectrum.h"

struct spectral_axis {
    struct cube *cube;
    const struct header *header;
    int index;         /* 0-based, in the header */
    const char *type;  /* CTYPE in upper case */
    char algorithm[4]; /* "LOG", "TAB", "F2W"...; empty for a linear axis */
};

/* Sets the algorithm, and the spectrum's kind, convention, label and frame. */
void spectral_read_type(struct spectral_axis *axis, struct spectrum *spectrum);
/* Sets the unit; where none is given, from a typical value and step. If it is unknown, so becomes the kind. */
void spectral_read_unit(const struct spectral_axis *axis, const char *given, double value, double step,
                        struct spectrum *spectrum);
/* In Hz; NaN if there is none. */
double spectral_read_rest(const struct spectral_axis *axis);

/* Round values, and how they are written. Angles are given in degrees. */
#pragma once

#include "cube/world.h"

enum notation {
    NOTATION_DECIMAL,
    NOTATION_WHOLE,
    NOTATION_LONGITUDE, /* decimal degrees from 0 to 360 */
    NOTATION_LATITUDE,  /* decimal degrees with a sign */
    NOTATION_HOURS,
    NOTATION_SEXAGESIMAL,
};

enum notation notation_of(const struct world *world, int axis);

/* The smallest round step of at least this size. */
double notation_step(enum notation notation, double least);
/* A round step that goes into this one a few times; the step itself if there is none. */
double notation_minor_step(enum notation notation, double step);

struct numeral {
    char text[48];
};
/* With just the digits that a multiple of `step` needs. */
struct numeral notation_format(enum notation notation, double value, double step);
/* Ten to this power, with raised digits. */
struct numeral notation_power(int exponent);
/* A FITS unit as it is printed: "10**-20 Angstrom-1 cm-2" becomes "10⁻²⁰ Å⁻¹ cm⁻²". The caller frees it. */
char *notation_unit(const char *unit);

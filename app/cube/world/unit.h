/* Units of world coordinates, as files and people really spell them. */
#pragma once

enum unit_dimension {
    UNIT_UNKNOWN,
    UNIT_NONE,
    UNIT_ANGLE,
    UNIT_FREQUENCY,
    UNIT_LENGTH,
    UNIT_VELOCITY,
    UNIT_WAVENUMBER,
    UNIT_ENERGY,
};

struct unit {
    enum unit_dimension dimension;
    const char *name; /* the standard's spelling */
    double factor;    /* to SI, or for an angle to degrees */
};

/* Case and spaces do not matter. The dimension is UNIT_UNKNOWN for anything that is not listed. */
struct unit unit_parse(const char *text);
struct unit unit_si(enum unit_dimension dimension);

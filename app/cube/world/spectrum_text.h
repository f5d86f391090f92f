/* Places on a cube's spectrum as users write them. Wavelengths are in the medium of the cube's own axis. */
#pragma once

#include "cube/world/spectrum.h"

/* "656.28 nm", as a frequency. */
bool spectrum_parse_hz(const struct spectrum *spectrum, const char *text, double *hz, struct error *err);

struct channel_range {
    int first, count; /* the channels whose centres lie in the range; at least one */
    double centre_hz; /* of the range as it was written */
};

/* "6500..6560, 6680..6740 Angstrom", as an array of struct channel_range. NULL if one misses the cube. */
GArray *spectrum_parse_ranges(const struct spectrum *spectrum, const char *text, struct error *err);

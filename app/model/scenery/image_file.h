/* Pictures for a scene graph to project, or to take heights from. */
#pragma once

#include "model/scenery/lookup.h"

enum { IMAGE_MAX_PIXELS = 1 << 24 };

/* Reads a PNG, or a FITS image of one plane or three, into red, green and blue tables whose first row is the bottom.
 * A PNG runs from 0 to 1, and with `is_light` is decoded from sRGB. FITS values are divided by the largest.
 * The caller owns the tables. */
bool image_file_read(const char *path, bool is_light, struct lookup *channels[3], struct error *err);

/* From an sRGB-encoded value to linear light. */
double srgb_decode(double encoded);

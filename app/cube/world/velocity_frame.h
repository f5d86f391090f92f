/* The standards of rest that SPECSYS names. */
#pragma once

#include "cube/world/sky_frame.h"

/* What must be added to a velocity in one frame to give it in another, in m/s, toward a point of the sky (degrees).
 * NaN unless both are among BARYCENT, HELIOCEN, LSRK, LSRD and GALACTOC, whose relative motions are constant. */
double velocity_frame_offset(const char *from, const char *to, const struct sky_frame *frame, const double lon_lat[2]);

/* Pilot rays: how high the peak along a ray usually is. Noise alone lifts it well above most voxels, so a maximum
 * projection can skip everything lower, and cast again in full only the rays that then find nothing. */
#pragma once

#include "render/volume/volume.h"

/* The share of rays that have to be cast again. */
static const double PILOT_MISSES = 0.33;

/* Sets the volume's `usual_peaks`, from its middle brick. */
enum step pilot_advance(struct volume *volume, struct error *err);

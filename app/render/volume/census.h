/* Measures a smoothed volume: reads back its spectra on a grid over the sky (all of them, up to a few million voxels),
 * and has a worker find their distribution. */
#pragma once

#include "render/volume/volume.h"

enum step census_advance(struct volume *volume, struct error *err);
void census_destroy(struct census *census); /* Accepts NULL. */

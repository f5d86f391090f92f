/* Smoothing on the CPU, for results that must not depend on a GPU's precision.
 * Weights are renormalised once, at the end, around blanks and edges; blanks stay blank.
 * Each result smooths as it is read, and holds a reference to the cube. */
#pragma once

#include "cube/cube.h"

/* The kernels of cube/kernel.h, with this many taps along x, y and z. */
struct cube *cube_smooth_gaussian(struct cube *cube, const int taps[3]);

/* The mean of an odd number of channels, at most 13. */
struct cube *cube_smooth_box(struct cube *cube, int channels);

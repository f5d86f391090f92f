/* The one-dimensional Gaussian kernels, from which the 3D ones are made. */
#pragma once

enum { KERNEL_MAX_REACH = 6 };

/* Weights from the centre out, scaled so that the whole kernel sums to 1. `taps` is 1, 5, 9 or 13.
 * Returns the reach: weights[0..reach] are set. */
int kernel_weights(int taps, double weights[KERNEL_MAX_REACH + 1]);

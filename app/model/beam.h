/* A telescope's round Gaussian beam, and the noise seen through it. Planes are x fastest. */
#pragma once

#include <stdint.h>

struct beam;

/* For planes of one size. Any number of threads may use it at once. */
struct beam *beam_create(double fwhm_pixels, int width, int height);
void beam_destroy(struct beam *beam);

/* Convolves in place, keeping the sum; beyond the edges there is nothing. */
void beam_smooth(const struct beam *beam, float *plane);

/* Once, before any noise is added. */
void beam_prepare_noise(struct beam *beam);
/* Adds white Gaussian noise convolved with the beam. It has this standard deviation right up to the edges. */
void beam_add_noise(const struct beam *beam, uint64_t seed, double deviation, float *plane);

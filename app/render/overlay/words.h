/* What the overlay says. The caller frees each string that is not const. */
#pragma once

#include "cube/profile.h"
#include "cube/world.h"
#include "render/subject.h"

/* "Radio velocity (LSRK), km/s" */
char *words_axis(const struct world_axis *axis);
/* "km/s", "RA" */
char *words_axis_briefly(const struct world_axis *axis);
/* "velocity", "RA" */
char *words_quantity(const struct world_axis *axis);

/* "Depth is velocity, not distance" */
char *words_depth(const struct cube *cube);
/* What is divided by what; NULL if there is no ratio. */
char *words_ratio(const struct subject *subject);
/* Where the slice plane is; NULL if there is none. */
char *words_slice(const struct look *look, const struct cube *cube);
/* Of both cubes where a ratio is shown; empty if there is none. */
char *words_credit(const struct subject *subject);
/* Both coordinates of a place on the sky, which may lie between pixels; NULL if they are not known. */
char *words_sky(const struct world *world, double x, double y);
/* "1234.5 km/s", at a place between channels too. */
char *words_spectral(const struct world *world, double channel);
/* A voxel's value, sky position, place in the spectrum and indices, a line each as far as they are known. `profile` is
 * the voxel's own, or NULL. Free them with g_strfreev. */
char **words_reading(const struct cube *cube, const int voxel[3], const struct profile *profile);

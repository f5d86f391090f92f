/* Stars' colours, and catalogues of stars. */
#pragma once

#include "base/error.h"
#include "model/scenery/scenery.h"

#include <glib.h>

static const double STAR_COOLEST_K = 1000, STAR_HOTTEST_K = 1e6, STAR_MOST_MAGNITUDE = 40;

/* A black body's, against a white of 6500 K. */
vec3 star_color_of_temperature(double kelvin);
/* With its largest channel 1; white for black. */
vec3 star_color_normalise(vec3 color);

struct star_list_desc {
    const char *path;
    double unit_m;       /* of the columns x, y, z and distance; 0 for scene units and parsecs */
    double scene_unit_m; /* the scene's unit */
    /* Right ascension and declination in degrees, and distance, of the scene's origin. NULL if not given. */
    const double *origin;
};

/* Adds the stars of a CSV file (docs/nebulae.md), up to SCENERY_MAX_STARS in all. */
bool star_list_read(const struct star_list_desc *desc, GArray *stars, struct error *err);

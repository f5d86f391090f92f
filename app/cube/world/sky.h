/* The two sky axes. Any thread may use a sky. */
#pragma once

#include "cube/cube.h"
#include "cube/world/sky_frame.h"

struct sky;
struct world_source;

/* Whether an upper-case CTYPE names a longitude (axis 0) or a latitude (axis 1). */
bool sky_names_axis(const char *type, int axis);

/* Notes each repair on the cube. NULL, with the reason, if the header gives no usable sky. */
struct sky *sky_read(struct cube *cube, const struct world_source *source, struct error *err);
struct sky *sky_ref(struct sky *sky); /* Both accept NULL. */
void sky_unref(struct sky *sky);

const struct sky_frame *sky_frame(const struct sky *sky);
/* The repaired header of the two axes alone, as axes 1 and 2. */
const char *sky_cards(const struct sky *sky);
/* Appends it, for an image that starts at this pixel. */
void sky_add_cards(const struct sky *sky, const int start[2], GString *cards);
/* A pixel's height over its width. */
double sky_pixel_aspect(const struct sky *sky);
/* At the reference point. */
double sky_pixel_area_deg2(const struct sky *sky);

/* Both convert `count` pairs in place, between 0-based pixels and degrees. Pairs off the projection become NaN. */
void sky_from_pixels(const struct sky *sky, size_t count, double (*pairs)[2]);
void sky_to_pixels(const struct sky *sky, size_t count, double (*pairs)[2]);

/* The header of the sky axes, repaired and renumbered; NULL if they are beyond repair. */
GString *sky_repair_header(struct cube *cube, const struct world_source *source, struct sky_frame *frame,
                           struct error *err);

#pragma once

#include "scene/scene.h"

/* "auto", then each map, then NULL. */
extern const char *const colormap_names[];

/* The index in colormap_names of a name that is there. */
int colormap_named(const char *name);
/* The index in colormap_names of the map that this look is drawn with; never auto. */
int colormap_of_look(const struct look *look);

/* sRGB-encoded red, green and blue from 0 to 1, for t from 0 to 1. */
void colormap_color(int colormap, double t, double rgb[3]);
/* The same as opaque bytes, and as 0xRRGGBB. */
void colormap_bytes(int colormap, double t, uint8_t rgba[4]);
int colormap_packed(int colormap, double t);

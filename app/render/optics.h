/* Gives a sight to the shaders that map between pixels and its volume's space. */
#pragma once

#include "render/sight.h"

#include <glib.h>

/* Both shaders come in one form for flat views and one for curved ones. */
void optics_define(GString *defines, bool is_curved);
/* For the program in use: the uniform pixel_to_place, a scale and an offset. */
void optics_set_places(const struct view *view);

/* For the program in use: the uniforms of shaders/pixel_to_ray.glsl, and of shaders/point_to_pixel.glsl. */
void optics_set_rays(const struct sight *sight);
void optics_set_points(const struct sight *sight);

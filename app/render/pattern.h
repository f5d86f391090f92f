/* Test patterns. They take the place of a picture's casts, so they go through the same warp, blend and packing. */
#pragma once

#include "render/picture.h"

enum step pattern_draw(struct picture *picture, struct error *err);

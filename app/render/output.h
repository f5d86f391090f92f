/* The output pass: from a picture's linear light to the pixels of a target. */
#pragma once

#include "render/picture.h"
#include "render/target.h"

/* All of the picture: one eye as it is, two packed as its scene's `stereo` says. */
bool output_picture(const struct picture *picture, const struct target *target, double dimmer, struct error *err);
/* One eye alone. If the target has another shape, the middle of the picture fills it. */
bool output_eye(const struct picture *picture, int eye, const struct target *target, double dimmer, struct error *err);

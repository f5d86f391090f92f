/* The output pass: from a picture's linear light to the pixels of a target. */
#pragma once

#include "render/picture.h"
#include "render/target.h"

/* The picture's channel, or its tile, as the output sends it: warped, blended and with its eyes packed. */
bool output_picture(const struct picture *picture, const struct target *target, double dimmer, struct error *err);
/* One eye alone, as it was drawn. If the target has another shape, the middle of the picture fills it. */
bool output_eye(const struct picture *picture, int eye, const struct target *target, double dimmer, struct error *err);

/* The width over the height of an eye's picture, as it is seen. */
double output_eye_aspect(const struct picture *picture);

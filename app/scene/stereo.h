/* What a stereo format leaves of a picture for each eye. Sizes are width, then height. */
#pragma once

#include "scene/scene.h"

static inline int stereo_eye_count(enum stereo stereo)
{
    return stereo <= STEREO_RIGHT ? 1 : 2;
}

/* The part of the picture that an eye's pixels lie in. */
void stereo_eye_area(enum stereo stereo, int width, int height, int size[2]);
/* What the eye sees once the display has unpacked it, in square pixels. */
void stereo_eye_shape(enum stereo stereo, int width, int height, int size[2]);
/* How many pixels are the eye's own. */
void stereo_eye_pixels(enum stereo stereo, int width, int height, int size[2]);

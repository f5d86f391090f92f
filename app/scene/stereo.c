#include "scene/stereo.h"

#include <glib.h>

void stereo_eye_area(enum stereo stereo, int width, int height, int size[2])
{
    size[0] = stereo == STEREO_SIDE_BY_SIDE || stereo == STEREO_HALF_SIDE_BY_SIDE ? MAX(1, width / 2) : width;
    size[1] = stereo == STEREO_TOP_BOTTOM || stereo == STEREO_HALF_TOP_BOTTOM ? MAX(1, height / 2) : height;
}

void stereo_eye_shape(enum stereo stereo, int width, int height, int size[2])
{
    bool is_squeezed = stereo == STEREO_HALF_SIDE_BY_SIDE || stereo == STEREO_HALF_TOP_BOTTOM;
    stereo_eye_area(is_squeezed ? STEREO_OFF : stereo, width, height, size);
}

/* An interleaved eye is drawn with no more pixels than it gets, or a thin line would reach one eye alone. */
void stereo_eye_pixels(enum stereo stereo, int width, int height, int size[2])
{
    stereo_eye_area(stereo, width, height, size);
    for (int axis = 0; axis < 2; axis++) {
        double share = stereo == STEREO_CHECKERBOARD                     ? M_SQRT1_2
                       : stereo == (axis ? STEREO_ROWS : STEREO_COLUMNS) ? 0.5
                                                                         : 1;
        size[axis] = (int)ceil(size[axis] * share);
    }
}

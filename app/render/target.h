#pragma once

#include <stdbool.h>

/* Where a finished picture goes. */
struct target {
    unsigned framebuffer;
    int width, height;
    bool is_linear; /* it stores linear light; otherwise sRGB-encoded values, written with GL_FRAMEBUFFER_SRGB off */
};

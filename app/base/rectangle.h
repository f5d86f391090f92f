#pragma once

/* Pixels from (x, y) up to but not including (right, top). */
struct rectangle {
    int x, y, right, top;
};

static inline int rectangle_width(struct rectangle rectangle)
{
    return rectangle.right - rectangle.x;
}

static inline int rectangle_height(struct rectangle rectangle)
{
    return rectangle.top - rectangle.y;
}

static inline double rectangle_pixels(struct rectangle rectangle)
{
    return rectangle.right > rectangle.x && rectangle.top > rectangle.y
               ? (double)(rectangle.right - rectangle.x) * (rectangle.top - rectangle.y)
               : 0;
}

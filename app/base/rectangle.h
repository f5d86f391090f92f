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

static inline struct rectangle rectangle_moved(struct rectangle rectangle, int right, int up)
{
    return (struct rectangle){rectangle.x + right, rectangle.y + up, rectangle.right + right, rectangle.top + up};
}

/* The smallest that holds both. An empty one counts for nothing. */
struct rectangle rectangle_join(struct rectangle a, struct rectangle b);
/* Where a part of `from` lies once that is stretched to fill `to`. It keeps at least one pixel. */
struct rectangle rectangle_stretched(struct rectangle part, struct rectangle from, struct rectangle to);

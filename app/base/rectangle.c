#include "base/rectangle.h"

#include <glib.h>

struct rectangle rectangle_join(struct rectangle a, struct rectangle b)
{
    if (rectangle_pixels(a) == 0 || rectangle_pixels(b) == 0)
        return rectangle_pixels(a) > 0 ? a : b;
    return (struct rectangle){MIN(a.x, b.x), MIN(a.y, b.y), MAX(a.right, b.right), MAX(a.top, b.top)};
}

struct rectangle rectangle_stretched(struct rectangle part, struct rectangle from, struct rectangle to)
{
    part = rectangle_moved(part, -from.x, -from.y);
    const gint64 width = rectangle_width(to), height = rectangle_height(to);
    int x = (int)(part.x * width / rectangle_width(from)), y = (int)(part.y * height / rectangle_height(from));
    int right = (int)(part.right * width / rectangle_width(from)),
        top = (int)(part.top * height / rectangle_height(from));
    return rectangle_moved((struct rectangle){x, y, MAX(right, x + 1), MAX(top, y + 1)}, to.x, to.y);
}

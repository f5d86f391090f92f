#include "scene/cursor.h"

bool cursor_voxel(const double position[3], const struct cube *cube, int voxel[3])
{
    for (int axis = 0; axis < 3; axis++) {
        double nearest = floor(position[axis] + 0.5);
        if (!(nearest >= 0 && nearest < cube->shape[axis]))
            return false;
        voxel[axis] = (int)nearest;
    }
    return true;
}

void cursor_put(double position[3], vec3 point, const struct region *region)
{
    for (int axis = 0; axis < 3; axis++) {
        double first = region->start[axis] - 0.49, last = region->start[axis] + region->size[axis] - 0.51;
        position[axis] = round(fmax(first, fmin(point.at[axis], last)) * 100) / 100;
    }
}

void cursor_hide(double position[3])
{
    position[0] = position[1] = position[2] = NAN;
}

struct region cursor_box(const struct scene *scene, const struct cube *cube)
{
    struct region box = {0};
    int from[3], to[3];
    if (!cursor_voxel(scene->cursor_anchor, cube, from) || !cursor_voxel(scene->cursor, cube, to))
        return box;
    for (int axis = 0; axis < 3; axis++) {
        box.start[axis] = MIN(from[axis], to[axis]);
        box.size[axis] = abs(to[axis] - from[axis]) + 1;
    }
    return box;
}

bool cursor_crop(struct scene *scene, const struct cube *cube)
{
    struct region box = cursor_box(scene, cube);
    cursor_hide(scene->cursor_anchor);
    cursor_hide(scene->cursor);
    if ((box.size[0] > 2) + (box.size[1] > 2) + (box.size[2] > 2) < 2)
        return false;
    for (int axis = 0; axis < 3; axis++) {
        scene->look.crop[axis][0] = box.start[axis];
        scene->look.crop[axis][1] = box.start[axis] + box.size[axis] - 1;
    }
    return true;
}

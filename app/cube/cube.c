#include "cube/cube.h"

#include "cube/world.h"

struct cube *cube_create(const int shape[3], struct cube_reader reader)
{
    struct cube *cube = g_atomic_rc_box_new0(struct cube);
    memcpy(cube->shape, shape, sizeof cube->shape);
    cube->hdu = -1;
    cube->pixel_aspect = 1;
    cube->notes = g_ptr_array_new_with_free_func(g_free);
    cube->reader = reader;
    return cube;
}

struct cube *cube_ref(struct cube *cube)
{
    return g_atomic_rc_box_acquire(cube);
}

static void clear_cube(void *pointer)
{
    struct cube *cube = pointer;
    if (cube->reader.close)
        cube->reader.close(cube->reader.context);
    world_unref(cube->world);
    g_ptr_array_unref(cube->notes);
}

void cube_unref(struct cube *cube)
{
    if (cube)
        g_atomic_rc_box_release_full(cube, clear_cube);
}

void cube_note(struct cube *cube, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(cube->notes, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

bool cube_read(const struct cube *cube, const struct region *region, float *voxels, struct error *err)
{
    return cube->reader.read(cube->reader.context, region, voxels, err);
}

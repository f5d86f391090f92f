/* Writes out a cube that the viewer only ever reads through, so that the Python tests can compare every voxel:
 *     derive_cube OUT copy CUBE | ratio CUBE ONTO | mask CUBE ONTO | line CUBE RANGE REST CONTINUUM
 * Its notes go to standard output. */
#include "cube/align.h"
#include "cube/fits.h"
#include "cube/line.h"

#include <stdio.h>

static struct cube *derive(struct cube *cube, const char *how, char **arguments, struct error *err)
{
    if (g_str_equal(how, "copy"))
        return cube_ref(cube);
    if (g_str_equal(how, "line"))
        return cube_line(cube, &(struct line_desc){arguments[0], arguments[1], arguments[2]}, err);
    struct cube *onto = fits_open_cube(&(struct fits_desc){.path = arguments[0]}, err);
    struct cube *aligned =
        onto ? cube_align(cube, onto, g_str_equal(how, "mask") ? ALIGN_MASK : ALIGN_LINE, err) : NULL;
    cube_unref(onto);
    return aligned;
}

int main(int count, char **arguments)
{
    if (count < 4)
        return 2;
    struct error err;
    struct cube *cube = fits_open_cube(&(struct fits_desc){.path = arguments[3]}, &err);
    struct cube *derived = cube ? derive(cube, arguments[2], arguments + 4, &err) : NULL;
    cube_unref(cube);
    bool ok = derived && fits_write_cube(derived, arguments[1], NULL, &err);
    for (guint i = 0; ok && i < derived->notes->len; i++)
        puts(derived->notes->pdata[i]);
    cube_unref(derived);
    if (!ok)
        fprintf(stderr, "%s\n", err.message);
    return !ok;
}

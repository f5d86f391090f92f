/* FITS files, and all that is worked out from their headers. */
#include "fuzz.h"

#include "cube/align.h"
#include "cube/fits.h"
#include "cube/fits/header.h"
#include "cube/line.h"
#include "cube/world.h"

#include <math.h>

static bool read_corner(const struct cube *cube, struct error *err)
{
    enum { SIDE = 8 };
    struct region region;
    for (int axis = 0; axis < 3; axis++) {
        region.size[axis] = MIN(cube->shape[axis], SIDE);
        region.start[axis] = cube->shape[axis] - region.size[axis];
    }
    float voxels[SIDE * SIDE * SIDE];
    if (!is_accepted(cube_read(cube, &region, voxels, err), err))
        return false;
    for (size_t i = 0; i < region_voxels(&region); i++)
        REQUIRE(!isinf(voxels[i]));
    return true;
}

static void require_sound_world(const struct cube *cube)
{
    REQUIRE(cube->pixel_aspect > 0 && isfinite(cube->pixel_aspect));
    for (int axis = 0; axis < 3; axis++) {
        struct world_axis shown = world_axis(cube->world, axis);
        REQUIRE(g_utf8_validate(shown.name, -1, NULL) && g_utf8_validate(shown.unit, -1, NULL));
    }
    double sky[2];
    world_sky(cube->world, -0.5, cube->shape[1] - 0.5, sky);
    REQUIRE(!isinf(sky[0]) && !isinf(sky[1]));
    REQUIRE(isfinite(world_depth(cube->world, 0)) && isfinite(world_depth(cube->world, cube->shape[2] - 1)));
}

/* Takes over the cube, which may be NULL. */
static void try_derived(struct cube *cube, struct error *err)
{
    if (is_accepted(cube, err))
        read_corner(cube, err);
    cube_unref(cube);
}

static void derive_from(struct cube *cube)
{
    static struct cube *clean;
    struct error err = {0};
    clean = clean ? clean : fits_open_cube(&(struct fits_desc){.path = "a.fits"}, &err);
    REQUIRE(clean);
    try_derived(cube_align(cube, clean, ALIGN_LINE, &err), &err);
    try_derived(cube_align(clean, cube, ALIGN_MASK, &err), &err);
    try_derived(cube_line(cube, &(struct line_desc){.range = "1..2 GHz"}, &err), &err);
}

bool fuzz_fits(struct input input)
{
    struct error err = {0};
    struct cube *cube = fits_open_cube(&(struct fits_desc){.path = input_save(input, "input.fits")}, &err);
    if (!is_accepted(cube, &err))
        return false;
    require_sound_world(cube);
    bool ok = read_corner(cube, &err);
    if (ok)
        derive_from(cube);
    cube_unref(cube);
    return ok;
}

static void pad(GString *file, size_t multiple)
{
    while (file->len % multiple)
        g_string_append_c(file, ' ');
}

/* A line is a card, so that a value can grow without moving the rest. The line DATA stands for a block of data. */
bool fuzz_header(struct input input)
{
    g_autoptr(GString) file = g_string_new(NULL);
    g_auto(GStrv) lines = g_strsplit(input.text, "\n", -1);
    for (char **line = lines; *line; line++) {
        g_string_append_len(file, *line, (gssize)strnlen(*line, CARD_BYTES));
        pad(file, g_str_equal(*line, "END") || g_str_equal(*line, "DATA") ? BLOCK_BYTES : CARD_BYTES);
    }
    return fuzz_fits((struct input){file->str, file->len});
}

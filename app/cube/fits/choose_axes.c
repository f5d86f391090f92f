#include "cube/fits/choose.h"

#include "cube/world/parts.h"

#include <math.h>

enum role { LONGITUDE, LATITUDE, SPECTRAL, STOKES, UNNAMED };

static enum role role_of(const struct header *header, int axis)
{
    g_autofree char *type = g_ascii_strup(header_axis_text(header, "CTYPE", axis), -1);
    if (g_str_has_prefix(type, "STOKES") || g_str_equal(type, "POL"))
        return STOKES;
    if (sky_names_axis(type, 0))
        return LONGITUDE;
    if (sky_names_axis(type, 1))
        return LATITUDE;
    return spectral_type_find(type) ? SPECTRAL : UNNAMED;
}

static bool is_taken(const struct fits_axes *axes, int axis)
{
    return axes->of[0] == axis || axes->of[1] == axis || axes->of[2] == axis;
}

/* Gives the unfilled places to the free axes in order, passing over those of length 1 while there are others. */
static void fill_places(const struct fits_hdu *hdu, struct fits_axes *axes)
{
    int spare[FITS_MAX_AXES], count = 0, needed = 0;
    for (int axis = 0; axis < hdu->axis_count; axis++)
        if (!is_taken(axes, axis) && role_of(hdu->header, axis) != STOKES)
            spare[count++] = axis;
    for (int place = 0; place < 3; place++)
        needed += axes->of[place] < 0;
    for (int i = count - 1; i >= 0 && count > needed; i--)
        if (hdu->length[spare[i]] == 1)
            memmove(&spare[i], &spare[i + 1], (size_t)(--count - i) * sizeof *spare);
    for (int place = 0, next = 0; place < 3 && next < count; place++)
        if (axes->of[place] < 0)
            axes->of[place] = spare[next++];
}

bool fits_choose_axes(const struct fits_hdu *hdu, struct fits_axes *axes, struct error *err)
{
    *axes = (struct fits_axes){.of = {-1, -1, -1}};
    if (!hdu->is_image)
        return error_set(err, "HDU %d is a table, not a cube", hdu->index);
    bool is_empty = hdu->axis_count == 0;
    for (int axis = 0; axis < hdu->axis_count; axis++) {
        enum role role = role_of(hdu->header, axis);
        if (role < STOKES && axes->of[role] < 0 && (role != SPECTRAL || hdu->length[axis] > 1))
            axes->of[role] = axis;
        is_empty |= hdu->length[axis] == 0;
    }
    if (is_empty)
        return error_set(err, "HDU %d is empty", hdu->index);
    fill_places(hdu, axes);
    if (is_taken(axes, -1) || hdu->length[axes->of[2]] == 1)
        return error_set(err, "HDU %d is a %s, not a cube", hdu->index, hdu->axis_count > 1 ? "2D image" : "1D array");
    return true;
}

/* NULL where the header's code for that plane is not a standard one. */
static const char *stokes_name(const struct header *header, int axis, int64_t plane)
{
    static const char *const names[] = {"YX", "XY", "YY", "XX", "LR", "RL", "LL", "RR", NULL, "I", "Q", "U", "V"};
    double offset = (double)plane + 1 - header_axis_number(header, "CRPIX", axis, 1);
    double code = round(header_axis_number(header, "CRVAL", axis, 1) + offset * world_axis_step(header, axis, 1));
    return code >= -8 && code <= 4 ? names[(int)code + 8] : NULL;
}

static bool choose_plane(const struct fits_hdu *hdu, int axis, const char *wanted, int64_t *plane, struct error *err)
{
    bool automatic = fits_is_automatic(wanted);
    if (!automatic && g_ascii_string_to_signed(wanted, 10, 0, hdu->length[axis] - 1, plane, NULL))
        return true;
    g_autoptr(GString) offered = g_string_new(NULL);
    for (int64_t i = 0; role_of(hdu->header, axis) == STOKES && i < MIN(hdu->length[axis], 16); i++) {
        const char *name = stokes_name(hdu->header, axis, i);
        if (name && g_ascii_strcasecmp(name, automatic ? "I" : wanted) == 0) {
            *plane = i;
            return true;
        }
        if (name)
            g_string_append_printf(offered, "%s, ", name);
    }
    return automatic || error_set(err, "there is no Stokes plane '%s': choose %s%s0 to %" G_GINT64_FORMAT, wanted,
                                  offered->str, offered->len ? "or " : "", hdu->length[axis] - 1);
}

static void note_plane(const struct fits_hdu *hdu, int axis, int64_t plane, struct cube *cube)
{
    const char *name = role_of(hdu->header, axis) == STOKES ? stokes_name(hdu->header, axis, plane) : NULL;
    if (name && (hdu->length[axis] > 1 || !g_str_equal(name, "I")))
        cube_note(cube, "Stokes %s is used: plane %" G_GINT64_FORMAT " of %" G_GINT64_FORMAT " on axis %d.", name,
                  plane, hdu->length[axis], axis + 1);
    else if (hdu->length[axis] > 1)
        cube_note(cube, "Only plane %" G_GINT64_FORMAT " of the %" G_GINT64_FORMAT " on axis %d is used.", plane,
                  hdu->length[axis], axis + 1);
    else
        cube_note(cube, "Axis %d has length 1 and is left out.", axis + 1);
}

/* The Stokes axis, or else the first unused axis that offers a choice; -1 if there is neither. */
static int find_choice_axis(const struct fits_hdu *hdu, const struct fits_axes *axes)
{
    int found = -1;
    for (int axis = hdu->axis_count - 1; axis >= 0; axis--) {
        if (role_of(hdu->header, axis) == STOKES)
            return axis;
        if (!is_taken(axes, axis) && hdu->length[axis] > 1)
            found = axis;
    }
    return found;
}

bool fits_choose_planes(const struct fits_hdu *hdu, const char *stokes, struct fits_axes *axes, struct cube *cube,
                        struct error *err)
{
    int choice = find_choice_axis(hdu, axes);
    if (choice >= 0 && !choose_plane(hdu, choice, stokes, &axes->plane[choice], err))
        return false;
    if (choice < 0 && !fits_is_automatic(stokes) && g_ascii_strcasecmp(stokes, "I") != 0 && !g_str_equal(stokes, "0"))
        return error_set(err, "there is no Stokes plane '%s': the cube has no Stokes axis", stokes);
    for (int axis = 0; axis < hdu->axis_count; axis++)
        if (!is_taken(axes, axis))
            note_plane(hdu, axis, axes->plane[axis], cube);
    if (axes->of[0] != 0 || axes->of[1] != 1 || axes->of[2] != 2)
        cube_note(cube, "x, y and z are axes %d, %d and %d of the file.", axes->of[0] + 1, axes->of[1] + 1,
                  axes->of[2] + 1);
    return true;
}

#include "cube/fits/file.h"
#include "cube/world/parts.h"

static const double max_pixel_aspect = 1000;

double world_axis_step(const struct header *header, int axis, double fallback)
{
    double cdelt = header_axis_number(header, "CDELT", axis, NAN);
    double pc = header_matrix(header, "PC", axis, axis, NAN), cd = header_matrix(header, "CD", axis, axis, 0);
    if (cd != 0 && isnan(cdelt * pc))
        return cd;
    if (isnan(cdelt) && isnan(pc))
        return fallback;
    return (isnan(cdelt) ? 1 : cdelt) * (isnan(pc) ? 1 : pc);
}

bool world_axis_check(const struct header *header, int axis, struct error *err)
{
    int n = axis + 1;
    struct header_key keys[] = {header_key("CRVAL%d", n), header_key("CRPIX%d", n),    header_key("CDELT%d", n),
                                header_key("CROTA%d", n), header_key("CD%d_%d", n, n), header_key("PC%d_%d", n, n)};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        if (header_is_garbled(header, keys[i].text))
            return error_set(err, "%s is '%s', not a number", keys[i].text, header_text(header, keys[i].text));
    return true;
}

static int compare_doubles(const void *a, const void *b)
{
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

/* CASA lists a beam for each channel. The one with the median major axis stands for them all. */
static bool read_beam_table(struct fits_file *file, double beam_deg[3])
{
    static const char *const columns[] = {"BMAJ", "BMIN", "BPA"};
    guint row = 0;
    for (int i = 0; i < 3; i++) {
        char name[FLEN_VALUE];
        struct error ignored;
        g_autoptr(GArray) values = fits_table_column(file, "BEAMS", columns[i], name, &ignored);
        if (!values || row >= values->len)
            return false;
        if (i == 0) {
            g_autoptr(GArray) sorted = g_array_copy(values);
            g_array_sort(sorted, compare_doubles);
            double median = g_array_index(sorted, double, sorted->len / 2);
            while (row + 1 < values->len && g_array_index(values, double, row) != median)
                row++;
        }
        struct unit unit = unit_parse(*name ? name : i < 2 ? "arcsec" : "deg");
        beam_deg[i] = unit.dimension == UNIT_ANGLE ? g_array_index(values, double, row) * unit.factor : NAN;
    }
    return true;
}

static void read_beam(struct cube *cube, const struct world_source *source)
{
    const struct header *header = source->header;
    double beam[3] = {header_number(header, "BMAJ", NAN), header_number(header, "BMIN", NAN),
                      header_number(header, "BPA", 0)};
    if (isnan(beam[0]) && source->file && g_str_equal(header_text(header, "CASAMBM"), "T") &&
        read_beam_table(source->file, beam))
        cube_note(cube, "The beam differs from channel to channel; the median of the BEAMS table stands for it.");
    if (beam[0] > 0 && beam[1] > 0)
        memcpy(cube->world->beam_deg, beam, sizeof beam);
    else if (beam[0] <= 0 || beam[1] <= 0)
        cube_note(cube, "The beam is ignored: BMAJ or BMIN is not above 0.");
}

/* Without a sky, the steps of two linear axes still give a pixel's shape, if they have one unit. */
static double read_pixel_aspect(const struct sky *sky, const struct world_source *source)
{
    if (sky)
        return sky_pixel_aspect(sky);
    const struct header *header = source->header;
    const int *axes = source->axes;
    if (g_ascii_strcasecmp(header_axis_text(header, "CUNIT", axes[0]), header_axis_text(header, "CUNIT", axes[1])) != 0)
        return 1;
    double aspect = fabs(world_axis_step(header, axes[1], NAN) / world_axis_step(header, axes[0], NAN));
    return isnormal(aspect) ? aspect : 1;
}

static struct plain_axis read_plain_axis(const struct header *header, int axis, int other)
{
    g_autofree char *type = g_ascii_strup(header_axis_text(header, "CTYPE", axis), -1);
    bool is_turned = header_matrix(header, "PC", axis, other, 0) != 0 ||
                     header_matrix(header, "CD", axis, other, 0) != 0 ||
                     header_axis_number(header, "CROTA", MAX(axis, other), 0) != 0;
    if (is_turned || sky_names_axis(type, 0) || sky_names_axis(type, 1) ||
        !world_axis_check(header, axis, &(struct error){0}))
        return (struct plain_axis){0};
    struct plain_axis plain = {.pixel = header_axis_number(header, "CRPIX", axis, 0),
                               .value = header_axis_number(header, "CRVAL", axis, 0),
                               .step = world_axis_step(header, axis, 0)};
    g_strlcpy(plain.type, type, sizeof plain.type);
    g_strlcpy(plain.unit, header_axis_text(header, "CUNIT", axis), sizeof plain.unit);
    return plain;
}

static void note_coupling(struct cube *cube, const struct world_source *source)
{
    const int *axes = source->axes;
    for (int i = 0; i < 4; i++) {
        const char *stem = i < 2 ? "PC" : "CD";
        if (header_matrix(source->header, stem, axes[i % 2], axes[2], 0) != 0 ||
            header_matrix(source->header, stem, axes[2], axes[i % 2], 0) != 0) {
            cube_note(cube, "The %s matrix couples the sky to the spectral axis; those terms are ignored.", stem);
            return;
        }
    }
}

void world_read(struct cube *cube, const struct world_source *source)
{
    struct error cause;
    struct world *world = cube->world = world_with_spectrum(NULL, NULL);
    int kept = (int)cube->notes->len;
    world->sky = sky_read(cube, source, &cause);
    if (!world->sky) {
        g_ptr_array_set_size(cube->notes, kept); /* repairs of what is not used */
        cube_note(cube, "Sky positions are unknown: %s.", cause.message);
        for (int i = 0; i < 2; i++)
            world->plain[i] = read_plain_axis(source->header, source->axes[i], source->axes[1 - i]);
    }
    kept = (int)cube->notes->len;
    world->spectrum = spectrum_read(cube, source, &cause);
    if (!world->spectrum) {
        g_ptr_array_set_size(cube->notes, kept);
        cube_note(cube, "Spectral values are unknown, so depth follows z: %s.", cause.message);
    }
    cube->depth_reversed = world->spectrum && spectrum_is_reversed(world->spectrum);
    cube->pixel_aspect = read_pixel_aspect(world->sky, source);
    if (!(fabs(log(cube->pixel_aspect)) <= log(max_pixel_aspect))) {
        cube_note(cube, "Sky pixels are shown square, since their sides differ by more than %g times.",
                  max_pixel_aspect);
        cube->pixel_aspect = 1;
    }
    note_coupling(cube, source);
    read_beam(cube, source);
}

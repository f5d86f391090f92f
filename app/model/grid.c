#include "model/grid.h"

#include "cube/fits.h"
#include "cube/world/spectrum.h"

enum { KEYWORD_SIZE = 9 };

struct grid grid_make(const struct recipe *recipe, const int shape[3])
{
    double pixel = 2 * recipe->half_field / MIN(shape[0], shape[1]);
    return (struct grid){
        .shape = {shape[0], shape[1], shape[2]},
        .pixel = pixel,
        .channel_kms = recipe->band_kms / shape[2],
        .origin = {(shape[0] - 1) / 2.0 - recipe->centre.x / pixel, (shape[1] - 1) / 2.0 - recipe->centre.y / pixel,
                   (shape[2] - 1) / 2.0},
    };
}

static void add_text(GString *cards, const char *keyword, const char *text)
{
    g_string_append_printf(cards, "%-8s= '%-8s'\n", keyword, text);
}

static void add_number(GString *cards, const char *keyword, double number)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    g_string_append_printf(cards, "%-8s= %20s\n", keyword, g_ascii_formatd(text, sizeof text, "%.13E", number));
}

static const char *numbered(char keyword[KEYWORD_SIZE], const char *stem, int index)
{
    g_snprintf(keyword, KEYWORD_SIZE, "%s%d", stem, index + 1);
    return keyword;
}

struct axis {
    const char *type, *unit;
    double value, step; /* at the grid's origin */
};

static void add_axis(GString *cards, const struct grid *grid, int index, struct axis axis)
{
    char keyword[KEYWORD_SIZE];
    add_text(cards, numbered(keyword, "CTYPE", index), axis.type);
    add_text(cards, numbered(keyword, "CUNIT", index), axis.unit);
    add_number(cards, numbered(keyword, "CRPIX", index), grid->origin[index] + 1);
    add_number(cards, numbered(keyword, "CRVAL", index), axis.value);
    add_number(cards, numbered(keyword, "CDELT", index), axis.step);
}

static struct axis spectral_axis(const struct grid *grid, const struct recipe *recipe)
{
    double light_kms = speed_of_light / 1000;
    if (recipe->has_frequency_axis)
        return (struct axis){"FREQ", "Hz", recipe->rest_hz * (1 - recipe->systemic_kms / light_kms),
                             -recipe->rest_hz * grid->channel_kms / light_kms};
    return (struct axis){"VRAD", "m/s", recipe->systemic_kms * 1000, grid->channel_kms * 1000};
}

static char *header_of(const struct grid *grid, const struct recipe *recipe, uint64_t seed)
{
    double pixel_deg = grid->pixel * recipe->unit_arcsec / 3600;
    GString *cards = g_string_new(NULL);
    add_text(cards, "OBJECT", recipe->object);
    add_text(cards, "BUNIT", recipe->unit);
    add_axis(cards, grid, 0, (struct axis){"RA---SIN", "deg", recipe->ra_deg, -pixel_deg});
    add_axis(cards, grid, 1, (struct axis){"DEC--SIN", "deg", recipe->dec_deg, pixel_deg});
    add_axis(cards, grid, 2, spectral_axis(grid, recipe));
    add_text(cards, "RADESYS", "ICRS");
    add_text(cards, "SPECSYS", "BARYCENT");
    add_number(cards, "RESTFRQ", recipe->rest_hz);
    add_number(cards, "BMAJ", recipe->beam_pixels * pixel_deg);
    add_number(cards, "BMIN", recipe->beam_pixels * pixel_deg);
    add_number(cards, "BPA", 0);
    g_string_append(cards, "VITMODEL=                    T / a model, not an observation\n");
    g_string_append_printf(cards, "HISTORY Vitrine model %s, seed %" G_GUINT64_FORMAT "\n", recipe->name, seed);
    return g_string_free(cards, FALSE);
}

float *grid_allocate(const struct grid *grid, struct error *err)
{
    const int *shape = grid->shape;
    float *voxels = g_try_new0(float, grid_index(grid, 0, 0, shape[2]));
    if (!voxels)
        error_set(err, "there is not enough memory for a model of %dx%dx%d", shape[0], shape[1], shape[2]);
    return voxels;
}

struct cube *grid_cube(const struct grid *grid, const struct recipe *recipe, uint64_t seed, float *voxels,
                       struct error *err)
{
    g_autofree char *cards = header_of(grid, recipe, seed);
    return fits_cube_from_memory(cards, grid->shape, voxels, err);
}

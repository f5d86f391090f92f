/* The catalogue that a source finder would write, in the layout of SoFiA-2 with physical units. */
#include "cube/measures.h"
#include "cube/world.h"
#include "model/survey/field.h"

#include <math.h>

enum { NAME_WIDTH = 32, CELL_WIDTH = 14 };
enum { FLAG_SKY_EDGE = 1, FLAG_SPECTRAL_EDGE = 2, FLAG_BESIDE_SOURCE = 8 };

static const struct column {
    const char *name, *unit, *format;
} columns[] = {
    {"id", "-", "%.0f"},
    {"x", "pix", "%.6f"},
    {"y", "pix", "%.6f"},
    {"z", "pix", "%.6f"},
    {"x_min", "pix", "%.0f"},
    {"x_max", "pix", "%.0f"},
    {"y_min", "pix", "%.0f"},
    {"y_max", "pix", "%.0f"},
    {"z_min", "pix", "%.0f"},
    {"z_max", "pix", "%.0f"},
    {"n_pix", "-", "%.0f"},
    {"f_max", "Jy/beam", "%.5e"},
    {"f_sum", "Jy*m/s", "%.5e"},
    {"rel", "-", "%.6f"},
    {"flag", "-", "%.0f"},
    {"rms", "Jy/beam", "%.5e"},
    {"w20", "m/s", "%.5e"},
    {"w50", "m/s", "%.5e"},
    {"err_f_sum", "Jy*m/s", "%.5e"},
    {"ra", "deg", "%.6f"},
    {"dec", "deg", "%.6f"},
    {"v_rad", "m/s", "%.6e"},
};
enum { COLUMN_COUNT = G_N_ELEMENTS(columns) };

static void add_heading(GString *text, const struct observation *of)
{
    g_string_append_printf(
        text,
        "# SoFiA source catalogue\n# Creator: Vitrine model %s, seed %" G_GUINT64_FORMAT "\n"
        "# A model in the layout of SoFiA-2: nothing was observed, and no source finder was run.\n"
        "#\n# Header rows:\n#   1 = column number\n#   2 = parameter name\n#   3 = parameter unit\n#",
        of->recipe->name, of->seed);
    g_string_append_printf(text, "\n#%*d", NAME_WIDTH - 1, 1);
    for (int i = 0; i < COLUMN_COUNT; i++)
        g_string_append_printf(text, "%*d", CELL_WIDTH, i + 2);
    g_string_append_printf(text, "\n#%*s", NAME_WIDTH - 1, "name");
    for (int i = 0; i < COLUMN_COUNT; i++)
        g_string_append_printf(text, "%*s", CELL_WIDTH, columns[i].name);
    g_string_append_printf(text, "\n#%*s", NAME_WIDTH - 1, "-");
    for (int i = 0; i < COLUMN_COUNT; i++)
        g_string_append_printf(text, "%*s", CELL_WIDTH, columns[i].unit);
    g_string_append(text, "\n\n");
}

/* Such names cut their digits off, and do not round them. */
static void add_name(GString *text, const double lon_lat[2])
{
    int time_cs = (int)(lon_lat[0] * 24000), angle_ds = (int)(fabs(lon_lat[1]) * 36000);
    g_autofree char *name =
        g_strdup_printf("\"Model J%02d%02d%02d.%02d%c%02d%02d%02d.%d\"", time_cs / 360000, time_cs / 6000 % 60,
                        time_cs / 100 % 60, time_cs % 100, lon_lat[1] < 0 ? '-' : '+', angle_ds / 36000,
                        angle_ds / 600 % 60, angle_ds / 10 % 60, angle_ds % 10);
    g_string_append_printf(text, "%*s", NAME_WIDTH, name);
}

static bool run_touches_another(const struct labels *labels, int y, int z, const struct label_run *run)
{
    for (int around = 0; around < 9; around++) {
        int row = y + around % 3 - 1, channel = z + around / 3 - 1;
        if (row < 0 || channel < 0 || row >= labels_shape(labels)[1] || channel >= labels_shape(labels)[2])
            continue;
        size_t count;
        const struct label_run *others = labels_row(labels, row, channel, &count);
        for (size_t i = 0; i < count; i++)
            if (others[i].id != run->id && others[i].x <= run->x + run->length &&
                others[i].x + others[i].length >= run->x)
                return true;
    }
    return false;
}

static bool touches_another(const struct labels *labels, const struct label_source *source)
{
    const int *start = source->bounds.start, *size = source->bounds.size;
    for (int row = 0; row < size[1] * size[2]; row++) {
        int y = start[1] + row % size[1], z = start[2] + row / size[1];
        size_t count;
        const struct label_run *runs = labels_row(labels, y, z, &count);
        for (size_t i = 0; i < count; i++)
            if (runs[i].id == source->id && run_touches_another(labels, y, z, &runs[i]))
                return true;
    }
    return false;
}

static int flags_of(const struct labels *labels, const struct label_source *source)
{
    const int *start = source->bounds.start, *size = source->bounds.size;
    int flags = touches_another(labels, source) ? FLAG_BESIDE_SOURCE : 0;
    for (int axis = 0; axis < 3; axis++)
        if (start[axis] == 0 || start[axis] + size[axis] == labels_shape(labels)[axis])
            flags |= axis < 2 ? FLAG_SKY_EDGE : FLAG_SPECTRAL_EDGE;
    return flags;
}

static void add_row(GString *text, const struct observation *of, const struct labels *labels,
                    const struct label_source *source, const struct measures *measures)
{
    const int *start = source->bounds.start, *size = source->bounds.size;
    double beam_area = M_PI / (4 * M_LN2) * of->recipe->beam_pixels * of->recipe->beam_pixels;
    double flux_error = of->recipe->noise * sqrt((double)source->voxels / beam_area) * of->grid.channel_kms;
    double reliability = 1 - exp(-pow(measures->flux / flux_error / 5, 2));
    /* clang-format off */
    const double cells[COLUMN_COUNT] = {
        (double)source->id, measures->centroid[0], measures->centroid[1], measures->centroid[2],
        start[0], start[0] + size[0] - 1, start[1], start[1] + size[1] - 1, start[2], start[2] + size[2] - 1,
        (double)source->voxels, measures->peak, 1000 * measures->flux, reliability, flags_of(labels, source),
        of->recipe->noise, 1000 * measures->w20, 1000 * measures->w50, 1000 * flux_error,
        measures->lon_lat[0], measures->lon_lat[1], 1000 * measures->spectral};
    /* clang-format on */
    add_name(text, measures->lon_lat);
    for (int i = 0; i < COLUMN_COUNT; i++) {
        char cell[G_ASCII_DTOSTR_BUF_SIZE];
        g_string_append_printf(text, "%*s", CELL_WIDTH,
                               g_ascii_formatd(cell, sizeof cell, columns[i].format, cells[i]));
    }
    g_string_append_c(text, '\n');
}

static bool add_rows(GString *text, const struct observation *of, const struct cube *cube, const struct labels *labels,
                     struct error *err)
{
    size_t count;
    const struct label_source *sources = labels_sources(labels, &count);
    for (size_t i = 0; i < count; i++) {
        struct measures *measures =
            measures_take(&(struct measures_desc){cube, labels, sources[i].id, sources[i].bounds, NULL}, err);
        if (!measures)
            return false;
        /* A finder drops what is not positive. */
        if (measures->flux > 0 && !isnan(measures->lon_lat[0]))
            add_row(text, of, labels, &sources[i], measures);
        measures_destroy(measures);
    }
    return true;
}

char *survey_field_catalogue(const struct survey_field *field, struct error *err)
{
    struct cube *cube = survey_field_cube(field, err);
    if (!cube)
        return NULL;
    struct labels *labels = survey_field_labels(field);
    GString *text = g_string_new(NULL);
    add_heading(text, &field->of);
    bool ok = add_rows(text, &field->of, cube, labels, err);
    labels_unref(labels);
    cube_unref(cube);
    return g_string_free(text, !ok);
}

#include "review/export.h"

#include "base/file.h"
#include "base/text.h"
#include "catalogue/formats.h"
#include "catalogue/of_mask.h"
#include "cube/measures.h"
#include "cube/world.h"

#include <math.h>

enum measured { VOXELS, FLUX, PEAK, X, Y, Z, LON, LAT, SPECTRAL, W20, W50, MEASURED_COUNT };

struct measured_row {
    double values[MEASURED_COUNT];
};

struct measuring {
    const struct export_desc *desc;
    struct measured_row *rows;
    GMutex lock;
    struct measures *sample; /* any one, for its units */
};

static const struct cube *cube_of(const struct export_desc *desc)
{
    return desc->content->layers[ROLE_FIRST]->cube;
}

static bool is_votable(const char *path)
{
    return file_has_extension(path, ".xml") || file_has_extension(path, ".vot");
}

bool export_check(const struct export_desc *desc, struct error *err)
{
    if (!is_votable(desc->path) && !file_has_extension(desc->path, ".csv"))
        return error_set(err, "an export's name ends in .xml or .vot for a VOTable, or .csv, unlike %s", desc->path);
    if (content_reads_file(desc->content, desc->path) ||
        (desc->verdicts && file_same(verdicts_summary(desc->verdicts).path, desc->path)))
        return file_refuse_input(desc->path, err);
    return true;
}

static bool measure_row(void *context, size_t row, int worker G_GNUC_UNUSED, struct error *err)
{
    struct measuring *self = context;
    const struct export_desc *desc = self->desc;
    const struct label_source *source = catalogue_source(desc->catalogue, (int)row, desc->labels);
    if (!source) {
        for (enum measured i = 0; i < MEASURED_COUNT; i++)
            self->rows[row].values[i] = i == VOXELS ? 0 : NAN;
        return true;
    }
    struct measures_desc wanted = {
        .cube = cube_of(desc), .labels = desc->labels, .id = source->id, .bounds = source->bounds};
    struct measures *taken = measures_take(&wanted, err);
    if (!taken)
        return error_prefix(err, "source %s", whole_format(source->id).text);
    self->rows[row] = (struct measured_row){{(double)taken->voxels, taken->flux, taken->peak, taken->centroid[0],
                                             taken->centroid[1], taken->centroid[2], taken->lon_lat[0],
                                             taken->lon_lat[1], taken->spectral, taken->w20, taken->w50}};
    g_mutex_lock(&self->lock);
    if (!self->sample)
        self->sample = g_steal_pointer(&taken);
    g_mutex_unlock(&self->lock);
    measures_destroy(taken);
    return true;
}

static bool add_measured(struct table *table, const struct measuring *self, struct error *err)
{
    const struct cube *cube = cube_of(self->desc);
    const char *spectral = self->sample ? self->sample->spectral_unit : "";
    struct world_axis axes[3] = {world_axis(cube->world, 0), world_axis(cube->world, 1), world_axis(cube->world, 2)};
    const char *const described[MEASURED_COUNT][3] = {
        [VOXELS] = {"mask_voxels", "", "Voxels in the mask that are not blank"},
        [FLUX] = {"mask_flux", self->sample ? self->sample->flux_unit : "", "Flux inside the mask"},
        [PEAK] = {"mask_peak", cube->unit, "Peak inside the mask"},
        [X] = {"mask_x", "pix", "Centroid, from 0"},
        [Y] = {"mask_y", "pix", "Centroid, from 0"},
        [Z] = {"mask_z", "pix", "Centroid, from 0"},
        [LON] = {"mask_lon", "deg", axes[0].name},
        [LAT] = {"mask_lat", "deg", axes[1].name},
        [SPECTRAL] = {"mask_spectral", spectral, axes[2].name},
        [W20] = {"mask_w20", spectral, "Line width at 20% of the peak"},
        [W50] = {"mask_w50", spectral, "Line width at 50% of the peak"},
    };
    for (enum measured i = 0; i < MEASURED_COUNT; i++) {
        struct column like = {.name = described[i][0],
                              .unit = described[i][1],
                              .description = described[i][2],
                              .type = i == VOXELS ? COLUMN_INTEGER : COLUMN_REAL};
        struct column *column = table_add_column(table, &like, err);
        if (!column)
            return false;
        for (int row = 0; row < table->row_count; row++)
            if (isfinite(self->rows[row].values[i]))
                table_set(table, column, row, number_format(self->rows[row].values[i]).text);
    }
    return true;
}

static bool add_changes(struct table *table, const struct export_desc *desc, struct error *err)
{
    struct column like = {.name = "mask_change", .description = "What edits did to it: new, edited, removed or none"};
    struct column *column = table_add_column(table, &like, err);
    const struct labels *original = mask_original(content_mask(desc->content));
    for (int row = 0; column && row < table->row_count; row++) {
        const char *change = catalogue_change(desc->catalogue, row, original, desc->labels);
        table_set(table, column, row, change ? change : "none");
    }
    return column != NULL;
}

static bool measure(struct table *table, const struct export_desc *desc, struct error *err)
{
    struct measuring self = {.desc = desc, .rows = g_new(struct measured_row, (gsize)table->row_count + 1)};
    g_mutex_init(&self.lock);
    bool ok = parallel_for((size_t)table->row_count, measure_row, &self, desc->progress, err) &&
              add_measured(table, &self, err) && add_changes(table, desc, err);
    g_mutex_clear(&self.lock);
    measures_destroy(self.sample);
    g_free(self.rows);
    return ok;
}

static bool add_judgements(struct table *table, const struct export_desc *desc, struct error *err)
{
    enum { ID, VERDICT, NOTE, OUTSIDE, COUNT };
    static const struct column added[COUNT] = {
        {.name = "review_id", .description = "The source's number in the review", .type = COLUMN_INTEGER},
        {.name = "verdict", .description = "real, artefact, edit or none"},
        {.name = "note"},
        {.name = "outside", .description = "1 where the position is not in the cube", .type = COLUMN_INTEGER},
    };
    const struct catalogue *catalogue = desc->catalogue;
    struct column *columns[COUNT] = {0};
    for (int i = catalogue->has_ids ? VERDICT : ID; i < COUNT; i++)
        if (!(columns[i] = table_add_column(table, added + i, err)))
            return false;
    for (int row = 0; row < catalogue->count; row++) {
        struct judgement judgement = verdicts_get(desc->verdicts, catalogue->rows[row].id);
        if (columns[ID])
            table_set(table, columns[ID], row, whole_format(catalogue->rows[row].id).text);
        table_set(table, columns[VERDICT], row, verdict_word(judgement.verdict));
        table_set(table, columns[NOTE], row, judgement.note);
        table_set(table, columns[OUTSIDE], row, catalogue->rows[row].is_outside ? "1" : "0");
    }
    return true;
}

static bool write_table(const struct table *table, const struct export_desc *desc, struct error *err)
{
    g_autofree char *title = content_title(desc->content);
    g_autofree char *printable = text_printable(title);
    g_autofree char *description = g_strdup_printf("Sources of %s%s, reviewed in Vitrine " VITRINE_VERSION, printable,
                                                   cube_of(desc)->is_model ? " (a model, not an observation)" : "");
    g_autoptr(GString) text =
        is_votable(desc->path) ? table_format_votable(table, description) : table_format_csv(table);
    return file_replace(desc->path, text->str, text->len, err);
}

bool export_write(const struct export_desc *desc, struct error *err)
{
    if (!export_check(desc, err))
        return false;
    struct table *table = table_copy(desc->catalogue->table);
    bool ok = add_judgements(table, desc, err) && (!desc->labels || measure(table, desc, err)) &&
              write_table(table, desc, err);
    table_destroy(table);
    return ok;
}

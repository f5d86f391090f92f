#include "catalogue/of_mask.h"

#include "base/text.h"

#include <math.h>

struct sums {
    double at[3];
};

/* One for each of labels_sources, from a single pass over the runs. */
static struct sums *sum_positions(const struct labels *labels)
{
    size_t count;
    const struct label_source *sources = labels_sources(labels, &count);
    struct sums *sums = g_new0(struct sums, count + 1);
    const int *shape = labels_shape(labels);
    for (int z = 0; z < shape[2]; z++) {
        for (int y = 0; y < shape[1]; y++) {
            const struct label_run *run = labels_row(labels, y, z, &count);
            for (; count > 0; count--, run++) {
                double *at = sums[labels_find(labels, run->id) - sources].at, length = run->length;
                at[0] += length * (run->x + (length - 1) / 2);
                at[1] += length * y;
                at[2] += length * z;
            }
        }
    }
    return sums;
}

static void set_whole(struct table *table, int index, int64_t number)
{
    table_set(table, table_column(table, index), table->row_count - 1, whole_format(number).text);
}

enum { ID, CENTRE, BOUNDS = CENTRE + 3, VOXELS = BOUNDS + 6, COLUMN_COUNT };

static struct table *begin_table(struct error *err)
{
    static const char *const names[COLUMN_COUNT] = {"id",    "x",     "y",     "z",     "x_min", "x_max",
                                                    "y_min", "y_max", "z_min", "z_max", "n_pix"};
    struct table *table = table_create();
    for (int i = 0; i < COLUMN_COUNT; i++) {
        struct column like = {.name = names[i],
                              .unit = i == ID || i == VOXELS ? "" : "pix",
                              .type = i >= CENTRE && i < BOUNDS ? COLUMN_REAL : COLUMN_INTEGER};
        table_add_column(table, &like, err);
    }
    return table;
}

static void fill_row(struct table *table, const struct label_source *source, const struct sums *sums)
{
    set_whole(table, ID, source->id);
    set_whole(table, VOXELS, source->voxels);
    for (int axis = 0; axis < 3; axis++) {
        char text[G_ASCII_DTOSTR_BUF_SIZE];
        g_ascii_formatd(text, sizeof text, "%.3f", sums->at[axis] / (double)source->voxels);
        table_set(table, table_column(table, CENTRE + axis), table->row_count - 1, text);
        set_whole(table, BOUNDS + 2 * axis, source->bounds.start[axis]);
        set_whole(table, BOUNDS + 2 * axis + 1, source->bounds.start[axis] + source->bounds.size[axis] - 1);
    }
}

struct catalogue *catalogue_of_mask(const struct labels *labels, const struct cube *cube, struct error *err)
{
    size_t count;
    const struct label_source *sources = labels_sources(labels, &count);
    if (!table_check_size((int64_t)count, COLUMN_COUNT, err)) {
        error_prefix(err, "the mask has %zu sources", count);
        return NULL;
    }
    struct sums *sums = sum_positions(labels);
    struct table *table = begin_table(err);
    for (size_t i = 0; i < count && table_add_row(table, err); i++)
        fill_row(table, sources + i, sums + i);
    g_free(sums);
    struct catalogue *catalogue = catalogue_place(table, cube, err);
    if (catalogue) {
        g_ptr_array_set_size(table->notes, 0);
        table_note(table, "The sources are those of the mask.");
    }
    return catalogue;
}

struct catalogue *catalogue_with_edits(struct catalogue *catalogue, const struct labels *original,
                                       const struct labels *edited, struct error *err)
{
    size_t count;
    const struct label_source *source = labels_sources(edited, &count);
    g_autoptr(GArray) added = g_array_new(false, false, sizeof(struct catalogue_row));
    for (; count > 0; count--, source++) {
        if (catalogue_find(catalogue, source->id) >= 0 || (original && labels_find(original, source->id)))
            continue;
        struct catalogue_row row = {.id = source->id, .bounds = source->bounds, .has_bounds = true};
        for (int axis = 0; axis < 3; axis++)
            row.voxel[axis] = source->bounds.start[axis] + (source->bounds.size[axis] - 1) / 2.0;
        g_array_append_val(added, row);
    }
    return added->len
               ? catalogue_extend(catalogue, &g_array_index(added, struct catalogue_row, 0), (int)added->len, err)
               : catalogue_ref(catalogue);
}

const struct label_source *catalogue_source(const struct catalogue *catalogue, int row, const struct labels *labels)
{
    const struct catalogue_row *entry = catalogue->rows + row;
    const struct label_source *source = labels_find(labels, entry->id);
    bool is_near = source != NULL, is_same = source != NULL;
    for (int axis = 0; source && axis < 3; axis++) {
        int start = source->bounds.start[axis], size = source->bounds.size[axis];
        /* A noisy centroid can lie beside its source, and edits may have shrunk that. */
        double reach = 2 + size + entry->bounds.size[axis];
        is_near &= !(fabs(entry->voxel[axis] - (start + size / 2.0)) > reach);
        is_same &= start == entry->bounds.start[axis] && size == entry->bounds.size[axis];
    }
    if (catalogue->has_ids || is_same)
        return is_near ? source : NULL;
    if (entry->is_outside || isnan(entry->voxel[2]))
        return NULL;
    int voxel[3];
    for (int axis = 0; axis < 3; axis++)
        voxel[axis] = (int)floor(entry->voxel[axis] + 0.5);
    return labels_find(labels, labels_at(labels, voxel));
}

const char *catalogue_change(const struct catalogue *catalogue, int row, const struct labels *original,
                             const struct labels *edited)
{
    const struct label_source *before = catalogue_source(catalogue, row, original);
    if (!before)
        return catalogue_source(catalogue, row, edited) ? "new" : NULL;
    const struct label_source *now = labels_find(edited, before->id);
    if (!now)
        return "removed";
    bool is_same = now->voxels == before->voxels && region_equal(&now->bounds, &before->bounds);
    return is_same ? NULL : "edited";
}

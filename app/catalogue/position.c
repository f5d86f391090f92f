#include "catalogue/position.h"

#include "base/csv.h"
#include "base/floats.h"
#include "cube/placement.h"

#include <math.h>

/* SoFiA prints a frequency with six digits, which can be a channel or two out. */
static const double most_disagreement = 2, far_away = 1e9;

bool position_number(const struct column *column, int row, double *number, struct error *err)
{
    const char *text = column_text(column, row);
    *number = column_number(column, row);
    return !*text || isfinite(*number) ||
           error_set(err, "row %d: %.40s is '%.40s', which is not a plain number such as 1234.5", row + 1, column->name,
                     text);
}

bool position_mentions(const struct column *column, const char *letters)
{
    g_autofree char *name = csv_plain_name(column->name), *unit = csv_plain_name(column->unit);
    return strstr(name, letters) || strstr(unit, letters);
}

static bool is_in_pixels(const struct column *column)
{
    return column &&
           g_regex_match_simple("^(|px|pix|pixels?|voxels?|chan|channels?)$", column->unit, G_REGEX_CASELESS, 0);
}

static bool take_pixels(struct positioning *self, int axis, struct error *err)
{
    const struct column *column = positioning_column(self, MEANS_X + (unsigned)axis);
    if (!column && axis == 2) {
        table_note(self->table, "No column gives a channel, so each source spans them all.");
        return true;
    }
    if (!column)
        return error_set(err, "the cube has no sky coordinates, so the catalogue needs the pixel columns x and y");
    if (!is_in_pixels(column))
        return error_set(err, "%.40s is in '%.40s', but must be in pixels; or name the columns ra and dec",
                         column->name, column->unit);
    if (axis != 1)
        table_note(self->table, "%s, taken to count from 0 in this cube.",
                   axis ? "Channels are from the pixel column" : "Sky positions are from the pixel columns");
    for (int row = 0; row < self->table->row_count; row++)
        if (!position_number(column, row, &self->catalogue->rows[row].voxel[axis], err))
            return false;
    return true;
}

/* What to add to the table's pixels, which may count from the corner of another cube. NaN if they are on another grid.
 */
static double find_shift(const struct positioning *self, int axis)
{
    const struct column *column = positioning_column(self, MEANS_X + (unsigned)axis);
    if (!self->is_from_world[axis] || !is_in_pixels(column))
        return 0;
    g_autofree float *shifts = g_new(float, (gsize)self->table->row_count + 1);
    size_t count = 0, agreeing = 0;
    for (int row = 0; row < self->table->row_count; row++) {
        double shift = self->catalogue->rows[row].voxel[axis] - column_number(column, row);
        if (fabs(shift) < far_away)
            shifts[count++] = (float)shift;
    }
    floats_sort(shifts, count);
    double shift = count ? round((double)shifts[count / 2]) + 0 : 0;
    for (size_t i = 0; i < count; i++)
        agreeing += fabs(shifts[i] - shift) <= most_disagreement;
    return 10 * agreeing >= 9 * count ? shift : NAN;
}

static bool read_bounds(const struct positioning *self, int row, const double shift[3], struct region *bounds)
{
    for (unsigned axis = 0; axis < 3; axis++) {
        const struct column *min = positioning_column(self, MEANS_X_MIN + 2 * axis);
        const struct column *max = positioning_column(self, MEANS_X_MAX + 2 * axis);
        if (!min || !max)
            return false;
        double first = round(column_number(min, row) + shift[axis]),
               last = round(column_number(max, row) + shift[axis]);
        double voxel = self->catalogue->rows[row].voxel[axis], length = self->cube->shape[axis];
        /* A noisy centroid can lie beside its source, but not far from it. */
        double reach = last - first + most_disagreement;
        if (!(first <= last && first < length && last >= 0) || voxel < first - reach || voxel > last + reach)
            return false;
        bounds->start[axis] = (int)fmax(first, 0);
        bounds->size[axis] = (int)fmin(last, length - 1) - bounds->start[axis] + 1;
    }
    return true;
}

static void bound_row(const struct positioning *self, int index, const double shift[3])
{
    struct catalogue_row *row = self->catalogue->rows + index;
    const int *shape = self->cube->shape;
    bool spans_channels = isnan(row->voxel[2]);
    row->is_outside = !placement_covers(row->voxel[0], shape[0]) || !placement_covers(row->voxel[1], shape[1]) ||
                      !(spans_channels || placement_covers(row->voxel[2], shape[2]));
    row->has_bounds = !row->is_outside && read_bounds(self, index, shift, &row->bounds);
    for (int axis = 0; axis < 3 && !row->is_outside && !row->has_bounds; axis++) {
        bool spans = axis == 2 && spans_channels;
        row->bounds.start[axis] = spans ? 0 : MIN((int)floor(row->voxel[axis] + 0.5), shape[axis] - 1);
        row->bounds.size[axis] = spans ? shape[axis] : 1;
    }
}

bool position_rows(struct positioning *self, struct error *err)
{
    struct catalogue *catalogue = self->catalogue;
    for (int row = 0; row < catalogue->count; row++)
        for (int axis = 0; axis < 3; axis++)
            catalogue->rows[row].voxel[axis] = NAN;
    if (!position_on_sky(self, err) || !position_in_spectrum(self, err))
        return false;
    double shift[3];
    for (int axis = 0; axis < 3; axis++) {
        if (!self->is_from_world[axis] && !take_pixels(self, axis, err))
            return false;
        shift[axis] = find_shift(self, axis);
    }
    if (isnan(shift[0] + shift[1] + shift[2]))
        table_note(self->table, "The pixel columns are of another grid, so they are not used.");
    else if (shift[0] != 0 || shift[1] != 0 || shift[2] != 0)
        table_note(self->table, "The pixel columns count from another corner: %g, %g, %g is added to them.", shift[0],
                   shift[1], shift[2]);
    for (int row = 0; row < catalogue->count; row++) {
        bound_row(self, row, shift);
        catalogue->outside_count += catalogue->rows[row].is_outside;
    }
    if (catalogue->outside_count)
        table_note(self->table, "%d of the %d sources %s outside the cube.", catalogue->outside_count, catalogue->count,
                   catalogue->outside_count == 1 ? "lies" : "lie");
    return true;
}

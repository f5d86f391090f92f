#include "cube/placement.h"

#include "cube/world/parts.h"

enum { PROBES = 9 };
static const double tolerance_pixels = 1e-3;

double placement_snap(double position)
{
    return fabs(position - round(position)) < tolerance_pixels ? round(position) : position;
}

/* Turns pixels of `onto` into pixels of the source. */
static void project(const struct placement *placement, int count, double (*pairs)[2])
{
    const struct sky *from = placement->onto->world->sky, *to = placement->source->world->sky;
    sky_from_pixels(from, (size_t)count, pairs);
    sky_frame_convert(sky_frame(from), sky_frame(to), count, pairs);
    sky_to_pixels(to, (size_t)count, pairs);
}

/* Most pairs of grids differ by no more than a shift, turn and scale, and need no table. */
static bool fit_affine(struct placement *placement)
{
    double span[2] = {MAX(placement->onto->shape[0] - 1, 1), MAX(placement->onto->shape[1] - 1, 1)};
    double grid[PROBES * PROBES][2], probes[PROBES * PROBES][2];
    for (int i = 0; i < PROBES * PROBES; i++) {
        div_t place = div(i, PROBES);
        grid[i][0] = probes[i][0] = span[0] * place.rem / (PROBES - 1);
        grid[i][1] = probes[i][1] = span[1] * place.quot / (PROBES - 1);
    }
    project(placement, PROBES * PROBES, probes);
    for (int axis = 0; axis < 2; axis++) {
        double *row = placement->affine[axis];
        row[0] = placement_snap(probes[PROBES - 1][axis] - probes[0][axis]) / span[0];
        row[1] = placement_snap(probes[PROBES * (PROBES - 1)][axis] - probes[0][axis]) / span[1];
        row[2] = placement_snap(probes[0][axis]);
        for (int i = 0; i < PROBES * PROBES; i++)
            if (!(fabs(row[0] * grid[i][0] + row[1] * grid[i][1] + row[2] - probes[i][axis]) <= tolerance_pixels))
                return false;
    }
    return true;
}

static bool fill_table(struct placement *placement, struct error *err)
{
    const int *shape = placement->onto->shape;
    float(*entry)[2] = placement->table = g_try_malloc_n((size_t)shape[0] * (size_t)shape[1], sizeof *entry);
    if (!entry)
        return error_set(err, "not enough memory to match the two skies");
    double(*row)[2] = g_malloc_n((size_t)shape[0], sizeof *row);
    for (int y = 0; y < shape[1]; y++) {
        for (int x = 0; x < shape[0]; x++) {
            row[x][0] = x;
            row[x][1] = y;
        }
        project(placement, shape[0], row);
        for (int x = 0; x < shape[0]; x++, entry++)
            for (int axis = 0; axis < 2; axis++)
                (*entry)[axis] = fabs(row[x][axis]) < 1e9 ? (float)placement_snap(row[x][axis]) : NAN;
    }
    g_free(row);
    return true;
}

static bool overlaps(const struct placement *placement)
{
    const int *shape = placement->source->shape;
    for (int y = 0; y < placement->onto->shape[1]; y++) {
        for (int x = 0; x < placement->onto->shape[0]; x++) {
            double position[2];
            placement_pixel(placement, x, y, position);
            if (placement_covers(position[0], shape[0]) && placement_covers(position[1], shape[1]))
                return true;
        }
    }
    return false;
}

static bool refuse_apart(const struct cube *source, const struct cube *onto, struct error *err)
{
    double centres[2][2];
    world_sky(source->world, (source->shape[0] - 1) / 2.0, (source->shape[1] - 1) / 2.0, centres[0]);
    world_sky(onto->world, (onto->shape[0] - 1) / 2.0, (onto->shape[1] - 1) / 2.0, centres[1]);
    sky_frame_convert(sky_frame(source->world->sky), sky_frame(onto->world->sky), 1, centres);
    double degrees = sky_separation_deg(centres[0], centres[1]);
    return error_set(err, "the cubes do not overlap on the sky: their centres are %.3g %s apart",
                     degrees < 1 ? degrees * 60 : degrees, degrees < 1 ? "arcminutes" : "degrees");
}

static bool pair_pixels(const struct placement *placement, struct cube *result, struct error *err)
{
    const int *own = placement->source->shape, *other = placement->onto->shape;
    if (own[0] != other[0] || own[1] != other[1])
        return error_set(err,
                         "the cubes cannot be matched: one has no sky coordinates, and they differ in size "
                         "(%d x %d and %d x %d pixels)",
                         other[0], other[1], own[0], own[1]);
    cube_note(result, "The cubes are paired pixel for pixel, since they do not both have sky coordinates.");
    return true;
}

bool placement_match_sky(struct placement *placement, struct cube *result, struct error *err)
{
    const struct sky *own = sky_of(placement->source->world), *other = sky_of(placement->onto->world);
    placement->affine[0][0] = placement->affine[1][1] = 1;
    if (!own || !other)
        return pair_pixels(placement, result, err);
    if (g_str_equal(sky_cards(own), sky_cards(other)))
        return true;
    const struct sky_frame *from = sky_frame(own), *to = sky_frame(other);
    if (!sky_frame_equal(from, to)) {
        struct world_axis names[2] = {sky_frame_axis(from, 0), sky_frame_axis(to, 0)};
        if (!sky_frame_is_known(from) || !sky_frame_is_known(to))
            return error_set(err, "the cubes cannot be matched: there is no conversion from %s to %s", names[0].name,
                             names[1].name);
        cube_note(result, "Sky positions are converted from %s to %s.", names[0].name, names[1].name);
    }
    if (!fit_affine(placement) && !fill_table(placement, err))
        return false;
    return overlaps(placement) || refuse_apart(placement->source, placement->onto, err);
}

bool placement_sky_is_shifted(const struct placement *placement)
{
    const double(*affine)[3] = placement->affine;
    return !placement->table && affine[0][0] == 1 && affine[0][1] == 0 && affine[1][0] == 0 && affine[1][1] == 1;
}

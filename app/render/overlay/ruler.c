#include "render/overlay/ruler.h"

#include "base/vector.h"

double ruler_span(const struct ruler *ruler)
{
    double span = 0;
    for (int i = 0; i < RULER_INTERVALS; i++) {
        double change = fabs(ruler->values[i + 1] - ruler->values[i]);
        span += isfinite(change) ? change : 0;
    }
    return span;
}

/* An interval owns its start; the last one also owns its end. */
static void add_crossings(const struct ruler *ruler, int interval, double step, struct ticks *ticks)
{
    static const double SLACK = 1e-7;
    double from = ruler->values[interval] / step, to = ruler->values[interval + 1] / step;
    if (!(fabs(from) < 1e14 && fabs(to) < 1e14) || from == to)
        return;
    double sign = to > from ? 1 : -1;
    double end = sign * to + (interval == RULER_INTERVALS - 1 ? SLACK : -SLACK);
    for (int64_t i = (int64_t)ceil(sign * from - SLACK); (double)i < end && ticks->count < MOST_TICKS; i++) {
        double multiple = sign * (double)i;
        ticks->at[ticks->count++] =
            (struct tick){(interval + (multiple - from) / (to - from)) / RULER_INTERVALS, multiple * step};
    }
}

void ruler_ticks(const struct ruler *ruler, double step, struct ticks *ticks)
{
    ticks->count = 0;
    for (int i = 0; i < RULER_INTERVALS; i++)
        add_crossings(ruler, i, step, ticks);
}

void ruler_sky_step(const struct world *world, double x, double y, const double step[2], double east_north[2])
{
    double from[2], to[2];
    world_sky(world, x - step[0] / 2, y - step[1] / 2, from);
    world_sky(world, x + step[0] / 2, y + step[1] / 2, to);
    east_north[0] = remainder(to[0] - from[0], 360) * cos(radians((from[1] + to[1]) / 2));
    east_north[1] = to[1] - from[1];
}

/* On a grid turned by more than 45 degrees, latitude is what changes along x. */
static bool is_turned(const struct world *world, const struct region *crop)
{
    double step[2];
    ruler_sky_step(world, crop->start[0] + crop->size[0] / 2.0, crop->start[1] + crop->size[1] / 2.0, (double[]){1, 0},
                   step);
    return fabs(step[1]) > fabs(step[0]);
}

/* From a voxel position, `length` voxels along an axis. */
static void measure(struct ruler *ruler, const struct world *world, int coordinate, vec3 from, int axis, double length)
{
    ruler->axis = world_axis(world, coordinate);
    ruler->notation = notation_of(world, coordinate);
    double last = NAN;
    for (int i = 0; i <= RULER_INTERVALS; i++) {
        vec3 voxel = from, values;
        voxel.at[axis] += length * i / RULER_INTERVALS;
        if (coordinate == 2)
            values.z = world_depth(world, voxel.z);
        else
            world_sky(world, voxel.x, voxel.y, values.at);
        double value = values.at[coordinate];
        if (ruler->axis.quantity == WORLD_LONGITUDE && isfinite(last))
            value += 360 * round((last - value) / 360);
        ruler->values[i] = last = value;
    }
}

void rulers_update(struct rulers *rulers, const struct cube *cube, const struct region *crop, struct region span)
{
    int channels = cube->depth_reversed ? -span.size[2] : span.size[2];
    if (rulers->world == cube->world && rulers->signed_channels == channels && region_equal(&rulers->crop, crop) &&
        region_equal(&rulers->span, &span))
        return;
    rulers_clear(rulers);
    /* Holding the world keeps another from taking its address. */
    rulers->world = world_ref(cube->world);
    rulers->crop = *crop;
    rulers->span = span;
    rulers->signed_channels = channels;

    vec3 corner = region_bounds(crop, NULL).low;
    int turned = is_turned(cube->world, crop);
    for (int axis = 0; axis < 2; axis++)
        for (int side = 0; side < 2; side++) {
            vec3 from = corner;
            from.at[1 - axis] += side * crop->size[1 - axis];
            measure(&rulers->sky[axis][side], cube->world, axis ^ turned, from, axis, crop->size[axis]);
        }
    measure(&rulers->depth, cube->world, 2, corner, 2, crop->size[2]);
    measure(&rulers->colored_depth, cube->world, 2, vec3_of(0, 0, span.start[2] + MAX(0, -channels) - 0.5), 2,
            channels);
}

void rulers_clear(struct rulers *rulers)
{
    world_unref(rulers->world);
    rulers->world = NULL;
    rulers->signed_channels = 0;
}

#include "model/survey/stamp.h"

#include "model/beam.h"
#include "model/observe.h"

#include <math.h>

enum { CHANNEL_MARGIN = 3 };

static void place(struct stamp *stamp, const struct recipe *recipe, const struct grid *field)
{
    const struct object *object = stamp->object;
    struct reach reach = object_reach(object);
    double sky = reach.sky / field->pixel + 1.5 * recipe->beam_pixels;
    double half[3] = {sky, sky, reach.kms / field->channel_kms + CHANNEL_MARGIN};
    double centre[3] = {object->centre.x / field->pixel, object->centre.y / field->pixel,
                        object->velocity_kms / field->channel_kms};
    stamp->grid = *field;
    for (int axis = 0; axis < 3; axis++) {
        int first = (int)floor(field->origin[axis] + centre[axis] - half[axis]);
        int last = (int)ceil(field->origin[axis] + centre[axis] + half[axis]);
        stamp->region.start[axis] = first;
        stamp->region.size[axis] = stamp->grid.shape[axis] = last - first + 1;
        stamp->grid.origin[axis] -= first;
    }
}

static void emit(const struct stamp *stamp)
{
    const struct grid *grid = &stamp->grid;
    for (int y = 0; y < grid->shape[1]; y++) {
        for (int x = 0; x < grid->shape[0]; x++) {
            struct line_set spectrum = {0};
            object_emit(stamp->object, stamp->seed, grid_point(grid, x, y), &spectrum);
            observe_spectrum(grid, &spectrum, stamp->voxels + grid_index(grid, x, y, 0));
        }
    }
}

static void scale_to_peak(const struct stamp *stamp, double wanted)
{
    size_t count = region_voxels(&stamp->region);
    float peak = 0;
    for (size_t i = 0; i < count; i++)
        peak = MAX(peak, stamp->voxels[i]);
    float gain = peak > 0 ? (float)(wanted / peak) : 0;
    for (size_t i = 0; i < count; i++)
        stamp->voxels[i] *= gain;
}

bool stamp_observe(struct stamp *stamp, const struct recipe *recipe, const struct grid *field, struct error *err)
{
    place(stamp, recipe, field);
    const struct grid *grid = &stamp->grid;
    stamp->voxels = grid_allocate(grid, err);
    if (!stamp->voxels)
        return false;
    emit(stamp);
    struct beam *beam = beam_create(recipe->beam_pixels, grid->shape[0], grid->shape[1]);
    for (int z = 0; z < grid->shape[2]; z++)
        beam_smooth(beam, stamp->voxels + grid_index(grid, 0, 0, z));
    beam_destroy(beam);
    scale_to_peak(stamp, stamp->object->peak_sigmas * recipe->noise);
    return true;
}

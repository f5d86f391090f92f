#include "model/survey/field.h"

#include "model/beam.h"
#include "model/gas.h"
#include "model/random.h"

/* The mask ends where an object falls to about this many sigmas. A finder follows only a galaxy far into the noise. */
static const double GALAXY_LEVEL = 0.3, ARTEFACT_LEVEL = 1.3, STRIPE_LEVEL = 3.4;
static const double RAGGEDNESS = 0.3, RAGGED_VOXELS = 3.5;

const struct recipe recipe_survey = {
    .name = "survey",
    .object = "Model survey field",
    .unit = "Jy/beam",
    .shape = {256, 256, 160},
    .ra_deg = 159.2,
    .dec_deg = -27.5,
    .unit_arcsec = 1024,
    .half_field = 1,
    .rest_hz = HYDROGEN_HZ,
    .systemic_kms = 2400,
    .band_kms = 1600,
    .beam_pixels = 3,
    .noise = 4e-4,
};

static bool observe_object(void *context, size_t index, G_GNUC_UNUSED int worker, struct error *err)
{
    const struct survey_field *field = context;
    field->stamps[index] = (struct stamp){.object = &survey_objects[index], .seed = random_bits(field->of.seed, index)};
    return stamp_observe(&field->stamps[index], field->of.recipe, &field->of.grid, err);
}

struct survey_field *survey_field_create(const struct observation *observation, struct error *err)
{
    struct survey_field *field = g_new(struct survey_field, 1);
    *field = (struct survey_field){*observation, g_new0(struct stamp, survey_object_count)};
    if (!parallel_for(survey_object_count, observe_object, field, NULL, err))
        g_clear_pointer(&field, survey_field_destroy);
    return field;
}

void survey_field_destroy(struct survey_field *field)
{
    if (!field)
        return;
    for (size_t i = 0; i < survey_object_count; i++)
        g_free(field->stamps[i].voxels);
    g_free(field->stamps);
    g_free(field);
}

int survey_object_id(size_t index)
{
    int next = 1, id = 0;
    for (size_t i = 0; i <= index; i++) {
        enum finding finding = survey_objects[i].finding;
        if (i > 0 && finding == FINDING_MERGED && survey_objects[i - 1].finding == FINDING_MERGED)
            continue;
        id = finding == FINDING_MISSED ? 0 : next;
        next += finding == FINDING_SPLIT ? 2 : finding != FINDING_MISSED;
    }
    return id;
}

static struct region part_in_channel(const struct survey_field *field, const struct stamp *stamp, int z)
{
    const int *shape = field->of.grid.shape;
    return region_overlap(&stamp->region, &(struct region){{0, 0, z}, {shape[0], shape[1], 1}});
}

struct observing {
    const struct survey_field *field;
    struct beam *beam;
    float *voxels;
};

static bool observe_channel(void *context, size_t z, G_GNUC_UNUSED int worker, G_GNUC_UNUSED struct error *err)
{
    const struct observing *observing = context;
    const struct survey_field *field = observing->field;
    const struct grid *grid = &field->of.grid;
    float *plane = observing->voxels + grid_index(grid, 0, 0, (int)z);
    for (const struct stamp *stamp = field->stamps; stamp < field->stamps + survey_object_count; stamp++) {
        struct region part = part_in_channel(field, stamp, (int)z);
        for (int y = part.start[1]; part.size[2] && y < part.start[1] + part.size[1]; y++)
            for (int x = part.start[0]; x < part.start[0] + part.size[0]; x++)
                plane[grid_index(grid, x, y, 0)] += stamp_value(stamp, (int[]){x, y, (int)z});
    }
    beam_add_noise(observing->beam, observe_channel_seed(&field->of, z), field->of.recipe->noise, plane);
    return true;
}

struct cube *survey_field_cube(const struct survey_field *field, struct error *err)
{
    const struct observation *of = &field->of;
    g_autofree float *voxels = grid_allocate(&of->grid, err);
    if (!voxels)
        return NULL;
    struct beam *beam = beam_create(of->recipe->beam_pixels, of->grid.shape[0], of->grid.shape[1]);
    beam_prepare_noise(beam);
    bool ok = parallel_for((size_t)of->grid.shape[2], observe_channel, &(struct observing){field, beam, voxels},
                           of->progress, err);
    beam_destroy(beam);
    return ok ? grid_cube(&of->grid, of->recipe, of->seed, g_steal_pointer(&voxels), err) : NULL;
}

/* The edge wanders, as if with the noise. It does not follow the cube's own noise, so fluxes are not biased. */
static bool is_found(const struct stamp *stamp, const int at[3], double noise)
{
    const struct object *object = stamp->object;
    double level = object_is_galaxy(object)        ? GALAXY_LEVEL
                   : object->kind == OBJECT_STRIPE ? STRIPE_LEVEL
                                                   : ARTEFACT_LEVEL;
    double share = stamp_value(stamp, at) / (level * noise);
    if (share < 0.6 || share > 1.6)
        return share > 1;
    return share > gas_clumps(random_field(stamp->seed, vec3_scale(vec3_of(at[0], at[1], at[2]), 1 / RAGGED_VOXELS), 1),
                              RAGGEDNESS);
}

/* Where two objects meet, the earlier keeps the voxel. */
static void mark_channel(const struct survey_field *field, int z, float *plane)
{
    const struct grid *grid = &field->of.grid;
    for (size_t i = 0; i < survey_object_count; i++) {
        const struct stamp *stamp = &field->stamps[i];
        struct region part = part_in_channel(field, stamp, z);
        bool is_far_side = (z - grid->origin[2]) * grid->channel_kms > stamp->object->velocity_kms;
        int id = survey_object_id(i) + (stamp->object->finding == FINDING_SPLIT && is_far_side);
        for (int y = part.start[1]; part.size[2] && y < part.start[1] + part.size[1]; y++) {
            float *row = plane + grid_index(grid, 0, y, 0);
            for (int x = part.start[0]; x < part.start[0] + part.size[0]; x++)
                if (is_found(stamp, (int[]){x, y, z}, field->of.recipe->noise) && row[x] == 0)
                    row[x] = (float)id;
        }
    }
}

struct labels *survey_field_labels(const struct survey_field *field)
{
    const struct grid *grid = &field->of.grid;
    struct labels_builder *builder = labels_begin(grid->shape);
    for (int z = 0; z < grid->shape[2]; z++) {
        g_autofree float *plane = g_new0(float, grid_plane_voxels(grid));
        mark_channel(field, z, plane);
        const float *id = plane;
        for (int y = 0; y < grid->shape[1]; y++)
            for (int x = 0; x < grid->shape[0]; x++, id++)
                if (*id != 0)
                    labels_add(builder, y, z, (struct label_run){x, 1, (int64_t)*id});
    }
    return labels_finish(builder);
}

struct cube *survey_field_mask(const struct survey_field *field, struct error *err)
{
    const struct grid *grid = &field->of.grid;
    float *voxels = grid_allocate(grid, err);
    if (!voxels)
        return NULL;
    for (int z = 0; z < grid->shape[2]; z++)
        mark_channel(field, z, voxels + grid_index(grid, 0, 0, z));
    struct recipe unitless = *field->of.recipe;
    unitless.unit = "";
    return grid_cube(grid, &unitless, field->of.seed, voxels, err);
}

#include "model/model.h"

#include "cube/fits.h"
#include "model/observe.h"

#include <string.h>

enum { DEFAULT_SEED = 1, MIN_SIDE = 2, MAX_SIDE = 8192, MAX_VOXELS = 1 << 30 };

static const struct recipe BENCH_RANDOM = {
    .name = "bench-random",
    .object = "Model random numbers",
    .unit = "K",
    .shape = {128, 128, 128},
    .ra_deg = 180,
    .unit_arcsec = 64,
    .half_field = 1,
    .rest_hz = 1e11,
    .band_kms = 128,
    .beam_pixels = 1,
};

static const struct recipe *const RECIPES[] = {&recipe_galaxy,       &recipe_pair_co10,    &recipe_pair_co21,
                                               &recipe_bench_galaxy, &recipe_bench_mosaic, &BENCH_RANDOM};

static const struct recipe *find_recipe(const char *name, struct error *err)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(RECIPES); i++) {
        if (strcmp(name, RECIPES[i]->name) == 0)
            return RECIPES[i];
        g_string_append_printf(names, "%s%s", i ? ", " : "", RECIPES[i]->name);
    }
    error_set(err, "there is no model called '%s'; the models are %s", name, names->str);
    return NULL;
}

static bool choose_shape(const struct recipe *recipe, const int wanted[3], int shape[3], struct error *err)
{
    for (int axis = 0; axis < 3; axis++) {
        shape[axis] = wanted[axis] ? wanted[axis] : recipe->shape[axis];
        if (shape[axis] < MIN_SIDE || shape[axis] > MAX_SIDE)
            return error_set(err, "a model's sides must be from %d to %d voxels, not %d", MIN_SIDE, MAX_SIDE,
                             shape[axis]);
    }
    if ((int64_t)shape[0] * shape[1] * shape[2] > MAX_VOXELS)
        return error_set(err, "a model of %dx%dx%d is too large: the limit is %d voxels", shape[0], shape[1], shape[2],
                         MAX_VOXELS);
    return true;
}

struct cube *model_generate(const struct model_desc *desc, struct error *err)
{
    const struct recipe *recipe = find_recipe(desc->name ? desc->name : recipe_galaxy.name, err);
    int shape[3];
    if (!recipe || !choose_shape(recipe, desc->shape, shape, err))
        return NULL;
    struct observation observation = {.recipe = recipe,
                                      .grid = grid_make(recipe, shape),
                                      .seed = desc->seed ? desc->seed : DEFAULT_SEED,
                                      .progress = desc->progress};
    observation.voxels = g_try_new0(float, grid_plane_voxels(&observation.grid) * (size_t)shape[2]);
    if (!observation.voxels) {
        error_set(err, "there is not enough memory for a model of %dx%dx%d", shape[0], shape[1], shape[2]);
        return NULL;
    }
    if (!observe(&observation, err)) {
        g_free(observation.voxels);
        return NULL;
    }
    g_autofree char *cards = grid_header(&observation.grid, recipe, observation.seed);
    return fits_cube_from_memory(cards, shape, observation.voxels, err);
}

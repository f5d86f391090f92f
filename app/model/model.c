#include "model/model.h"

#include "model/survey/field.h"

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

/* The survey field yields several things; any other recipe, one cube. */
struct model {
    const char *name; /* NULL for the recipe's */
    const struct recipe *recipe;
    struct cube *(*survey_cube)(const struct survey_field *field, struct error *err);
    char *(*survey_table)(const struct survey_field *field, struct error *err);
};

static const struct model MODELS[] = {
    {.recipe = &recipe_galaxy},
    {.recipe = &recipe_pair_co10},
    {.recipe = &recipe_pair_co21},
    {.recipe = &recipe_bench_galaxy},
    {.recipe = &recipe_bench_mosaic},
    {.recipe = &BENCH_RANDOM},
    {.recipe = &recipe_survey, .survey_cube = survey_field_cube},
    {"survey-mask", &recipe_survey, .survey_cube = survey_field_mask},
    {"survey-catalogue", &recipe_survey, .survey_table = survey_field_catalogue},
    {"survey-truth", &recipe_survey, .survey_table = survey_field_truth},
};

char **model_names(void)
{
    char **names = g_new0(char *, G_N_ELEMENTS(MODELS) + 1);
    for (size_t i = 0; i < G_N_ELEMENTS(MODELS); i++)
        names[i] = g_strdup(MODELS[i].name ? MODELS[i].name : MODELS[i].recipe->name);
    return names;
}

static const struct model *find_model(const char *wanted, struct error *err)
{
    g_auto(GStrv) names = model_names();
    for (size_t i = 0; names[i]; i++)
        if (!wanted || strcmp(wanted, names[i]) == 0)
            return &MODELS[i];
    g_autofree char *list = g_strjoinv(", ", names);
    error_set(err, "there is no model called '%s'; the models are %s", wanted, list);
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

static bool plan(const struct model_desc *desc, const struct recipe *recipe, struct observation *observation,
                 struct error *err)
{
    int shape[3];
    if (!choose_shape(recipe, desc->shape, shape, err))
        return false;
    *observation = (struct observation){.recipe = recipe,
                                        .grid = grid_make(recipe, shape),
                                        .seed = desc->seed ? desc->seed : DEFAULT_SEED,
                                        .progress = desc->progress};
    return true;
}

static struct cube *observe_recipe(struct observation *observation, struct error *err)
{
    g_autofree float *voxels = observation->voxels = grid_allocate(&observation->grid, err);
    if (!voxels || !observe(observation, err))
        return NULL;
    return grid_cube(&observation->grid, observation->recipe, observation->seed, g_steal_pointer(&voxels), err);
}

enum model_kind model_kind(const char *name)
{
    const struct model *model = find_model(name, &(struct error){0});
    return !model                                    ? MODEL_UNKNOWN
           : model->survey_table                     ? MODEL_TABLE
           : model->survey_cube == survey_field_mask ? MODEL_MASK
                                                     : MODEL_CUBE;
}

struct cube *model_generate(const struct model_desc *desc, struct error *err)
{
    const struct model *model = find_model(desc->name, err);
    struct observation observation;
    if (!model || !plan(desc, model->recipe, &observation, err))
        return NULL;
    if (model->survey_table) {
        error_set(err, "the model %s is a table, and a cube is needed here", desc->name);
        return NULL;
    }
    if (!model->survey_cube)
        return observe_recipe(&observation, err);
    struct survey_field *field = survey_field_create(&observation, err);
    struct cube *cube = field ? model->survey_cube(field, err) : NULL;
    survey_field_destroy(field);
    return cube;
}

char *model_generate_table(const struct model_desc *desc, struct error *err)
{
    const struct model *model = find_model(desc->name, err);
    struct observation observation;
    if (!model || !plan(desc, model->recipe, &observation, err))
        return NULL;
    struct survey_field *field = survey_field_create(&observation, err);
    char *text = field ? model->survey_table(field, err) : NULL;
    survey_field_destroy(field);
    return text;
}

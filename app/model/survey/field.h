/* A field of a hydrogen survey, with what a source finder might make of it. */
#pragma once

#include "cube/labels.h"
#include "model/observe.h"
#include "model/survey/stamp.h"

struct survey_field {
    struct observation of; /* its voxels are not used */
    struct stamp *stamps;  /* one for each of survey_objects */
};

/* `observation` needs no voxels. The caller owns the result; on failure it is NULL. */
struct survey_field *survey_field_create(const struct observation *observation, struct error *err);
void survey_field_destroy(struct survey_field *field); /* Accepts NULL. */

/* The objects and the noise. The caller owns the result; on failure it is NULL. */
struct cube *survey_field_cube(const struct survey_field *field, struct error *err);
/* The source finder's mask. The caller owns the result. */
struct labels *survey_field_labels(const struct survey_field *field);
/* The same as a cube of ids; NULL on failure. */
struct cube *survey_field_mask(const struct survey_field *field, struct error *err);

/* The id of an object, or of a split one's first half; 0 if it was missed. */
int survey_object_id(size_t index);

/* SoFiA-2's ASCII catalogue of the mask's sources. The caller g_frees it; on failure it is NULL. */
char *survey_field_catalogue(const struct survey_field *field, struct error *err);
/* The same for a CSV table of the objects, each measured whole and without noise. */
char *survey_field_truth(const struct survey_field *field, struct error *err);

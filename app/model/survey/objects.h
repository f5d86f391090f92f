/* What the survey field holds: galaxies, and the faults that a source finder takes for galaxies. */
#pragma once

#include "model/recipe.h"

#include <stddef.h>

enum object_kind { OBJECT_DISC, OBJECT_DWARF, OBJECT_STRIPE, OBJECT_CONTINUUM, OBJECT_NOISE_PEAK };

/* How the mask treats an object. */
enum finding {
    FINDING_WHOLE,
    FINDING_MERGED, /* it shares an id with the one beside it in the table */
    FINDING_SPLIT,  /* its two sides in velocity have an id each */
    FINDING_MISSED,
};

struct object {
    enum object_kind kind;
    enum finding finding;
    struct sky_point centre;
    double velocity_kms; /* from the middle of the band */
    double peak_sigmas;
    double radius;
    double angle_deg; /* from north through east */
    double inclination_deg, rotation_kms;
};

extern const struct object survey_objects[];
extern const size_t survey_object_count;

/* Adds the lines seen toward one point, on any scale of brightness. */
void object_emit(const struct object *object, uint64_t seed, struct sky_point at, struct line_set *spectrum);

/* How far from its centre it has any brightness. */
struct reach {
    double sky, kms;
};
struct reach object_reach(const struct object *object);

static inline bool object_is_galaxy(const struct object *object)
{
    return object->kind == OBJECT_DISC || object->kind == OBJECT_DWARF;
}

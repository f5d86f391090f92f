/* A grade: how far a picture departs from the exact one in order to be drawn in time. */
#pragma once

#include "scene/scene.h"

struct grade {
    double resolution; /* rays for each pixel, along each side */
    double step;       /* voxels between samples */
    double nearest;    /* the far share of the cube that is read without interpolation */
    double fovea;      /* below 1, rays thin out toward the edges, to this share of their number along each side */
    bool is_overview;  /* a cube that is too large to hold is not read again at full resolution */
};

bool grade_allows_nearest(const struct look *look);

/* It takes finer steps than one voxel if the scene pins those. */
struct grade grade_exact(const struct scene *scene);

/* Rung 0 is the best, and each one after it is cheaper. */
enum { GRADE_RUNGS = 14 };
/* The scene's quality settings pin the parts that they name; with quality=exact every rung is the exact grade of an
 * overview. */
struct grade grade_of_rung(int rung, const struct scene *scene, bool is_in_headset);

/* The size at which a view of this many pixels along one side is cast. */
static inline int grade_side(const struct grade *grade, int pixels)
{
    return (int)ceil(pixels * grade->resolution * grade->fovea);
}

static inline bool grade_is_coarse(const struct grade *grade)
{
    return grade->resolution < 1 || grade->step > 1 || grade->nearest > 0 || grade->fovea < 1;
}

/* What a look's settings come to for a particular cube. */
#pragma once

#include "cube/cube.h"
#include "scene/scene.h"

/* Never auto. */
enum color look_color(const struct look *look);

/* What each voxel is multiplied by. */
static inline double look_sign(const struct look *look)
{
    return look->signal == SIGNAL_NEGATIVE ? -1 : 1;
}

static inline bool look_colors_sources(const struct look *look)
{
    return look->mask == MASK_ONLY || look->mask == MASK_SOURCES;
}

/* Whether the surfaces of the mask's sources are drawn. */
static inline bool look_has_shells(const struct look *look)
{
    return look->mask == MASK_ONLY || look->mask == MASK_OUTLINE;
}

/* Taps of the Gaussian along x, y and z; 1 where there is none. Returns whether there is any. */
bool look_gaussian_taps(const struct look *look, int taps[3]);
/* Whether both give a cube the same values: the same Gaussian and the same sign. */
bool look_smooths_alike(const struct look *a, const struct look *b);
/* Samples in the mean along the ray; 1 where there is none. */
int look_box_samples(const struct look *look);

/* The voxels that the crop keeps. It is empty if the crop misses the cube. */
struct region look_crop(const struct look *look, const struct cube *cube);
/* The voxels that colours and automatic levels span: the whole cube, or a crop that is in focus. */
struct region look_span(const struct look *look, const struct cube *cube);

/* From voxel indices to the scene, in which the cube is centred on the origin and the front view looks along -z. */
struct transform look_voxel_to_scene(const struct look *look, const struct cube *cube);

/* The points p, in voxel indices, with dot(normal, p) = offset. */
struct plane {
    vec3 normal;
    double offset;
};
struct plane look_slice_plane(const struct look *look, const struct cube *cube);
/* Slides the plane to pass through a point, or as near to it as the cube goes. */
void look_move_slice(struct look *look, const struct cube *cube, vec3 voxel);

double stretch_apply(enum stretch stretch, double u);
double stretch_invert(enum stretch stretch, double stretched);

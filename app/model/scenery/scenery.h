/* Scenery: many volumes, stars and lights in one space, as loaded from a scene graph (docs/nebulae.md).
 * Positions are in scene units, as camera.target is. Colours are linear, with sRGB's primaries.
 * It never changes once loaded, and any thread may share it. */
#pragma once

#include "base/vector.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Brick b along an axis holds voxels 8b to 8b + 8. The last is an apron, a copy of the next brick's first, so
 * interpolating anywhere from 8b to 8b + 8 needs this brick alone. Past the volume's edge the last voxel repeats. */
enum {
    BRICK_CELLS = 8,
    SCENERY_BRICK_SIDE = BRICK_CELLS + 1,
    SCENERY_BRICK_TEXELS = SCENERY_BRICK_SIDE * SCENERY_BRICK_SIDE * SCENERY_BRICK_SIDE
};

enum { SCENERY_MAX_VOLUMES = 1024, SCENERY_MAX_SIDE = 2048, SCENERY_MAX_LIGHTS = 4, SCENERY_MAX_STARS = 200000 };

static const double METRES_PER_PARSEC = 3.0856775814913673e16;

enum medium {
    MEDIUM_GAS,     /* a texel is the red, green and blue light emitted, then the extinction */
    MEDIUM_AEROSOL, /* a texel is the red, green and blue scattering (albedo times extinction), then the extinction */
};

/* Half floats, finite and never negative; x fastest. */
struct scenery_brick {
    uint16_t texels[SCENERY_BRICK_TEXELS][4];
};

/* Voxel i is centred on i. The volume is the box from -0.5 to shape - 0.5, sampled trilinearly and clamped at the edge.
 * A FITS cube that is placed in the scene is a volume of gas like any other, already coloured by its own settings. */
struct scenery_volume {
    char *name;
    enum medium medium;
    double anisotropy; /* of an aerosol: the mean cosine of the scattering angle */
    struct transform voxel_to_scene;
    int shape[3];
    double scale;    /* a texel times this is per scene unit of path */
    int grid[3];     /* bricks along each axis: shape / 8, rounded up */
    uint32_t *index; /* for each cell of the grid, x fastest: 0 where all is zero, else 1 + the number of its brick */
    size_t brick_count;
    struct scenery_brick *bricks; /* cells may share one */
};

struct scenery_star {
    vec3 position;
    double magnitude; /* absolute */
    vec3 color;       /* its largest channel is 1 */
};

/* Lights shine on aerosols only. */
struct scenery_light {
    bool is_distant;
    vec3 position; /* of a distant light, the unit vector toward it */
    vec3 color;    /* irradiance; from a light that is not distant, at one scene unit */
};

/* The radiance that comes from beyond the volumes: a backdrop, and light for aerosols. Up is +y. Black by default. */
struct scenery_sky {
    vec3 zenith, horizon, ground;
};

struct scenery {
    double unit_m; /* the length of a scene unit */
    size_t volume_count, star_count, light_count;
    struct scenery_volume *volumes;
    struct scenery_star *stars;
    struct scenery_light lights[SCENERY_MAX_LIGHTS];
    struct scenery_sky sky;
};

static inline size_t scenery_volume_cells(const struct scenery_volume *volume)
{
    return (size_t)volume->grid[0] * (size_t)volume->grid[1] * (size_t)volume->grid[2];
}
